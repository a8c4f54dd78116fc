package engine

// mangala is Turkish Mangala, after Metin And (1979: 52). A comment that starts
// with "Ours" marks a reading chosen where he is silent or can be read two ways.
type mangala struct{}

const (
	mangalaSix   houseRules = 1 << iota // six holes a row
	mangalaChain                        // a capture runs on backwards
	mangalaEven                         // twos and fours are taken
)

const mangalaStones = 5 // in each hole at the start

var (
	mangalaSower    = newSower(7, 2*7*mangalaStones)
	mangalaSixSower = newSower(6, 2*6*mangalaStones)
)

func (mangala) profile() profile {
	return profile{
		name:    "mangala",
		options: []string{"six", "chain", "even"},
		offered: []houseRules{0},
	}
}

func (mangala) start(house houseRules) Position {
	if house.has(mangalaSix) {
		return emptyBoard(6).fill(mangalaStones)
	}
	return emptyBoard(7).fill(mangalaStones)
}

func (mangala) moves(p Position, _ houseRules) MoveSet { return p.movesFrom(p.occupied()) }

func (mangala) refusal(Position, Hole) Reason { return EmptyHole }

func (g mangala) play(p Position, from spot, house houseRules, tr *Trace) Position {
	sower := mangalaSower
	if house.has(mangalaSix) {
		sower = mangalaSixSower
	}
	// Ours: a lap drops into the hole that it came from too.
	p, last := sower.sow(p, from, tr)
	if g.takes(p.count(last), house) {
		p = g.capture(p, from, last, house, tr)
	}

	// Play goes on until every hole is empty. Ours: an empty row passes.
	opponent := p.Turn().Other()
	switch occupied := p.occupied(); {
	case occupied&p.row(opponent) != 0:
		return p.withTurn(opponent)
	case occupied != 0:
		tr.by(Pass, opponent, 0)
		return p
	}
	return p.halt(Over)
}

// takes reports whether a hole of that many stones is captured. Ours: they are
// counted after the drop, in either row, so a stone in an empty hole takes itself.
func (mangala) takes(stones int, house houseRules) bool {
	if house.has(mangalaEven) {
		return stones == 2 || stones == 4
	}
	return stones == 1 || stones == 3
}

// capture takes the last hole sown, and the one before it if that qualifies too.
// Ours: it goes no further.
func (g mangala) capture(p Position, from, last spot, house houseRules, tr *Trace) Position {
	p = p.take(Capture, last, p.Turn(), tr)
	chain := house.has(mangalaChain)
	for at := p.before(last); g.takes(p.count(at), house); at = p.before(at) {
		if chain && at == from {
			break
		}
		p = p.take(Capture, at, p.Turn(), tr)
		if !chain {
			break
		}
	}
	return p
}
