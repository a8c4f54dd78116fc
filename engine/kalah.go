package engine

// kalah is the game that is sold as "mancala", with six holes of four seeds.
type kalah struct{ anyHole }

const (
	kalahSeeds3 houseRules = 1 << iota // three seeds in each hole at the start
	kalahSeeds5                        // five
	kalahSeeds6                        // six
	kalahEmpty                         // a last seed in an empty hole is won even if it faces nothing
)

var kalahSowings = sowingRule{columns: 6, stores: true}.table(2 * 6 * 6)

func (*kalah) profile() profile {
	return profile{
		name:       "kalah",
		options:    []string{"seeds3", "seeds5", "seeds6", "empty"},
		exclusive:  kalahSeeds3 | kalahSeeds5 | kalahSeeds6,
		offered:    []houseRules{0},
		stores:     true,
		sowsStores: true,
	}
}

func (*kalah) start(house houseRules) Position {
	seeds := uint8(4)
	switch {
	case house.has(kalahSeeds3):
		seeds = 3
	case house.has(kalahSeeds5):
		seeds = 5
	case house.has(kalahSeeds6):
		seeds = 6
	}
	return emptyBoard(6).fill(seeds)
}

func (*kalah) play(p Position, from spot, house houseRules, tr *Trace) Position {
	if tr != nil {
		kalahSowings.trace(from, tr)
	}
	p, last := kalahSowings.sow(p, from, p.count(from))
	own := p.row(p.Turn())
	if own.has(last) && p.count(last) == 1 {
		if house.has(kalahEmpty) && p.count(p.facing(last)) == 0 {
			p = p.take(Capture, last, p.Turn(), tr)
		} else {
			p = p.takeFacing(last, tr)
		}
	}

	// As soon as either row is empty, each takes their own.
	occupied := p.occupied()
	if occupied&own == 0 || occupied&^own == 0 {
		tr.noteSide(RowEmpty, p.emptyRow(), 0)
		return p.gather(tr).halt(Over)
	}
	return p.endTurn(last, occupied, tr)
}
