package engine

// A sowingTable holds every plain sowing, by handful and then by the hole sown
// from: one counter into each hole that follows, that hole included. What a sowing
// changes does not depend on the rest of the board, so a move is one addition.
type sowingTable [][maxSpots]sowing

type sowing struct {
	change Position
	last   spot
}

func newSowingTable(columns, counters int) sowingTable {
	table, spots := make(sowingTable, counters+1), spot(2*columns)
	for from := range spots {
		s := sowing{last: from}
		for hand := 1; hand <= counters; hand++ {
			s.last = (s.last + 1) % spots
			s.change = s.change.add(from, -1).add(s.last, 1)
			table[hand][from] = s
		}
	}
	return table
}

// sow plays a handful from the hole from, and reports where its last counter fell.
func (t sowingTable) sow(p Position, from spot, hand int) (Position, spot) {
	s := &t[hand][from]
	return p.plus(s.change), s.last
}

// narrate tells the sowing that is about to be played from tr.Before. It reads the
// same table: the nth counter falls where a handful of n would end.
func (t sowingTable) narrate(from spot, tr *Trace) {
	hand := tr.Before.count(from)
	tr.at(Lift, from, hand)
	for n := 1; n <= hand; n++ {
		p, at := t.sow(tr.Before.add(from, n-hand), from, n)
		tr.at(Drop, at, p.count(at))
	}
}
