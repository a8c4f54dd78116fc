package engine

// A sowingRule says where the counters of a handful fall, whatever else is on the board.
// The plain rule drops one into each hole that follows, the hole sown from included.
type sowingRule struct {
	columns int
	// stores drops one into the mover's store too, after the last hole of their row.
	stores bool
	// leavesOne drops the first back where it was, unless it is alone.
	leavesOne bool
	// skipsOrigin passes over the hole sown from.
	skipsOrigin bool
}

// inStore stands for the mover's store where a spot is expected.
const inStore spot = 31

// walk visits each place that a handful reaches, and says whether a counter falls there.
func (r sowingRule) walk(from spot, hand int, visit func(at spot, falls bool)) {
	spots := spot(2 * r.columns)
	rowEnd := from/spot(r.columns)*spot(r.columns) + spot(r.columns) - 1
	if r.leavesOne && hand > 1 {
		visit(from, true)
		hand--
	}
	for at := from; hand > 0; {
		if r.stores && at == rowEnd {
			visit(inStore, true)
			if hand--; hand == 0 {
				return
			}
		}
		at = (at + 1) % spots
		falls := !r.skipsOrigin || at != from
		if visit(at, falls); falls {
			hand--
		}
	}
}

// A sowingTable holds every sowing of a rule, by handful and then by the hole sown
// from, so that a move is one addition.
type sowingTable struct {
	rule    sowingRule
	sowings [][MaxHoles]sowing
}

type sowing struct {
	change Position
	last   spot
}

func (r sowingRule) table(counters int) *sowingTable {
	t := &sowingTable{r, make([][MaxHoles]sowing, counters+1)}
	for from := range spot(2 * r.columns) {
		// A handful is sown as the next smaller one is, and one counter further.
		t.record(from, counters)
		if r.leavesOne {
			t.record(from, 1) // but a lone counter is not left behind
		}
	}
	return t
}

// record enters the sowing of a handful from a hole, and each stage of it as that of a smaller handful.
func (t *sowingTable) record(from spot, hand int) {
	var change Position
	sown := 0
	t.rule.walk(from, hand, func(at spot, falls bool) {
		if falls {
			change = change.add(from, -1).drop(at, Side(int(from)/t.rule.columns))
			sown++
			t.sowings[sown][from] = sowing{change, at}
		}
	})
}

// sow plays the hole from, and reports where its last counter fell.
func (t *sowingTable) sow(p Position, from spot, hand int) (Position, spot) {
	s := &t.sowings[hand][from]
	return p.plus(s.change), s.last
}

// trace adds to tr the steps of sowing the hole from in tr.Before.
func (t *sowingTable) trace(from spot, tr *Trace) {
	p, mover, hand := tr.Before, tr.Before.Turn(), tr.Before.count(from)
	tr.noteHole(Lift, from, hand)
	p = p.add(from, -hand)
	t.rule.walk(from, hand, func(at spot, falls bool) {
		if !falls {
			tr.noteHole(Skip, at, 0)
		} else if p = p.drop(at, mover); at == inStore {
			tr.noteSide(Store, mover, p.Won(mover))
		} else {
			tr.noteHole(Drop, at, p.count(at))
		}
	})
}

func (p Position) drop(at spot, mover Side) Position {
	if at == inStore {
		return p.award(mover, 1)
	}
	return p.add(at, 1)
}
