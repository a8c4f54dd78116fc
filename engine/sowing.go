package engine

// A sower plays a plain sowing: one counter into every hole that follows, the
// hole sown from included. What that adds to the board depends only on the hole
// and the handful, so every outcome is worked out once and a move is one addition.
type sower struct {
	spots    int
	outcomes [][maxSpots]sowing // by handful, then by the hole sown from
}

type sowing struct {
	drops Position
	last  spot
}

func newSower(columns, counters int) *sower {
	s := &sower{spots: 2 * columns, outcomes: make([][maxSpots]sowing, counters+1)}
	for from := range spot(s.spots) {
		var drops ring
		at := from
		for hand := 1; hand <= counters; hand++ {
			at = (at + 1) % spot(s.spots)
			drops[at]++
			s.outcomes[hand][from] = sowing{Position{}.withRing(drops), at}
		}
	}
	return s
}

// sow lifts the hole from, sows it and reports where the last counter fell.
func (s *sower) sow(p Position, from spot, tr *Trace) (Position, spot) {
	hand := p.count(from)
	p = p.emptied(from)
	if tr != nil {
		s.narrate(p, from, hand, tr)
	}
	outcome := &s.outcomes[hand][from]
	return p.plus(outcome.drops), outcome.last
}

// narrate reads each drop from the same table: the nth counter falls where a
// handful of n would end.
func (s *sower) narrate(lifted Position, from spot, hand int, tr *Trace) {
	tr.at(Lift, from, hand)
	for n := 1; n <= hand; n++ {
		outcome := &s.outcomes[n][from]
		tr.at(Drop, outcome.last, lifted.plus(outcome.drops).count(outcome.last))
	}
}
