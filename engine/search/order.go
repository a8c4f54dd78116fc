package search

import (
	"math/bits"

	"mancalabot/engine"
)

// option is a move that has been played, and how promising it looks.
type option struct {
	next    engine.Position
	promise score
	// guess is the evaluation of next, once judged is set.
	guess  score
	judged bool
	move   engine.Move
}

// options are a position's moves. They stay on the stack.
type options struct {
	list  [engine.MaxHoles / 2]option
	order [engine.MaxHoles / 2]uint8
	count int
}

func (o *options) add(move engine.Move, next engine.Position) *option {
	added := &o.list[o.count]
	added.move, added.next, added.judged, o.order[o.count] = move, next, false, uint8(o.count)
	o.count++
	return added
}

func (o *options) pick(i int) *option { return &o.list[o.order[i]] }

// gather adds moves after those already there, the most promising first.
func (s *Searcher) gather(o *options, p engine.Position, moves engine.MoveSet, depth int) {
	first, mover := o.count, p.Turn()
	for ; moves != 0; moves &= moves - 1 {
		move := engine.Move(bits.TrailingZeros16(uint16(moves)))
		added := o.add(move, s.play(p, move))
		promise := ahead(added.next, mover)
		switch next := added.next; {
		case next.Phase() != engine.Playing:
			promise = score(next.Lead(mover)) * unit
		case depth == 1:
			// The guess is all the search that is left.
		case next.Turn() == mover:
			promise += s.guess(added)
		default:
			promise -= s.guess(added)
		}
		added.promise = promise
		for i := o.count - 1; i > first && o.pick(i-1).promise < promise; i-- {
			o.order[i], o.order[i-1] = o.order[i-1], o.order[i]
		}
	}
}
