package search

import (
	"math/bits"

	"mancalabot/engine"
)

// child is a move and the position that it leads to. A higher priority is searched first.
type child struct {
	next     engine.Position
	priority score
	// eval is the evaluation of next, once evaluated is set.
	eval      score
	evaluated bool
	move      engine.Move
}

// children are a position's moves. They stay on the stack.
type children struct {
	list  [engine.MaxHoles / 2]child
	order [engine.MaxHoles / 2]uint8
	count int
}

func (cs *children) add(move engine.Move, next engine.Position) *child {
	added := &cs.list[cs.count]
	added.move, added.next, added.evaluated, cs.order[cs.count] = move, next, false, uint8(cs.count)
	cs.count++
	return added
}

func (cs *children) at(i int) *child { return &cs.list[cs.order[i]] }

// addChildren adds moves after those already there, the most promising first.
func (s *Searcher) addChildren(cs *children, p engine.Position, moves engine.MoveSet, depth int) {
	first, mover := cs.count, p.Turn()
	for ; moves != 0; moves &= moves - 1 {
		move := engine.Move(bits.TrailingZeros16(uint16(moves)))
		added := cs.add(move, s.play(p, move))
		priority := wonLead(added.next, mover)
		switch next := added.next; {
		case next.Phase() != engine.Playing:
			priority = score(next.Lead(mover)) * unit
		case depth == 1:
			// The search is about to evaluate it, so doing that here would save nothing.
		case next.Turn() == mover:
			priority += s.evaluate(added)
		default:
			priority -= s.evaluate(added)
		}
		added.priority = priority
		for i := cs.count - 1; i > first && cs.at(i-1).priority < priority; i-- {
			cs.order[i], cs.order[i-1] = cs.order[i-1], cs.order[i]
		}
	}
}
