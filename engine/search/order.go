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

func (o *children) add(move engine.Move, next engine.Position) *child {
	added := &o.list[o.count]
	added.move, added.next, added.evaluated, o.order[o.count] = move, next, false, uint8(o.count)
	o.count++
	return added
}

func (o *children) at(i int) *child { return &o.list[o.order[i]] }

// addChildren adds moves after those already there, the most promising first.
func (s *Searcher) addChildren(o *children, p engine.Position, moves engine.MoveSet, depth int) {
	first, mover := o.count, p.Turn()
	for ; moves != 0; moves &= moves - 1 {
		move := engine.Move(bits.TrailingZeros16(uint16(moves)))
		added := o.add(move, s.play(p, move))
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
		for i := o.count - 1; i > first && o.at(i-1).priority < priority; i-- {
			o.order[i], o.order[i-1] = o.order[i-1], o.order[i]
		}
	}
}
