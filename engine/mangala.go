package engine

// mangala is Turkish Mangala, after Metin And (1979: 52). A comment that starts
// with "Ours" marks a reading chosen where he is silent or can be read two ways.
type mangala struct{ anyHole }

const (
	mangalaSix   houseRules = 1 << iota // six holes a row
	mangalaChain                        // a capture runs on backwards
	mangalaEven                         // twos and fours are taken
)

const mangalaStones = 5 // in each hole at the start

var (
	mangalaSowings    = sowingRule{columns: 7}.table(2 * 7 * mangalaStones)
	mangalaSixSowings = sowingRule{columns: 6}.table(2 * 6 * mangalaStones)
)

func (*mangala) profile() profile {
	return profile{
		name:    "mangala",
		options: []string{"six", "chain", "even"},
		offered: []houseRules{0},
	}
}

func (*mangala) start(house houseRules) Position {
	if house.has(mangalaSix) {
		return emptyBoard(6).fill(mangalaStones)
	}
	return emptyBoard(7).fill(mangalaStones)
}

func (g *mangala) play(p Position, from spot, house houseRules, tr *Trace) Position {
	table := mangalaSowings
	if house.has(mangalaSix) {
		table = mangalaSixSowings
	}
	if tr != nil {
		table.trace(from, tr)
	}
	// Ours: a lap drops into the hole that it came from too.
	p, at := table.sow(p, from, p.count(from))

	// The last hole is taken if it qualifies, and then the one before it. Ours: the
	// capture goes no further, and stones are counted after the drop, in either
	// row, so a last stone in an empty hole takes itself.
	mover, takeable := p.Turn(), g.takeable(house)
	for taken := 1; takeable.has(p.count(at)); taken++ {
		p = p.take(Capture, at, mover, tr)
		at = p.before(at)
		if chain := house.has(mangalaChain); chain && at == from || !chain && taken == 2 {
			break
		}
	}

	// Play goes on until every hole is empty. Ours: an empty row passes.
	next := p.withTurn(mover.Other())
	if moves := next.movesFrom(p.occupied()); moves != 0 {
		return next.withMoves(moves)
	}
	if moves := g.moves(p, house); moves != 0 {
		tr.noteSide(Pass, mover.Other(), 0)
		return p.withMoves(moves)
	}
	return p.halt(Over)
}

// takeable returns the counts at which a hole is captured.
func (*mangala) takeable(house houseRules) countSet {
	if house.has(mangalaEven) {
		return 1<<2 | 1<<4
	}
	return 1<<1 | 1<<3
}
