package engine

// oware is the Akan game, by the abapa rules that tournaments use.
type oware struct{}

const owareCycle houseRules = 1 // the first repetition is a stalemate

const owareHalf = 24

var owareSowings = sowingRule{columns: 6, skipsOrigin: true}.table(2 * owareHalf)

func (*oware) profile() profile {
	return profile{name: "oware", options: []string{"cycle"}, offered: []houseRules{0}, stores: true, endsOnRepeat: owareCycle}
}

func (*oware) endsOnWinnings() {}

func (*oware) start(houseRules) Position { return emptyBoard(6).fill(4) }

// moves are those that feed the opponent's row, if that is empty.
func (*oware) moves(p Position, _ houseRules) MoveSet {
	holes, own := p.occupied(), p.row(p.Turn())
	if holes&^own == 0 {
		for s := range holes.all() {
			if int(s)%p.Columns()+p.count(s) < p.Columns() {
				holes &^= 1 << s
			}
		}
	}
	return p.movesFrom(holes)
}

func (*oware) refusal(p Position, h Hole) Reason {
	if p.Count(h) == 0 {
		return EmptyHole
	}
	return MustFeed
}

func (g *oware) play(p Position, from spot, house houseRules, tr *Trace) Position {
	mover, opponent := p.Turn(), p.Turn().Other()
	if tr != nil {
		if owareSowings.trace(from, tr); p.rowEmpty(opponent) {
			tr.noteSide(Fed, opponent, 0)
		}
	}
	p, last := owareSowings.sow(p, from, p.count(from))
	p = g.capture(p, last, tr).withTurn(opponent)

	switch moves := g.moves(p, house); {
	case p.Won(mover) > owareHalf:
		tr.noteSide(OverHalf, mover, 0)
	case p.Won(opponent) > owareHalf: // only from a position that was written so
		tr.noteSide(OverHalf, opponent, 0)
	case moves != 0:
		return p.withMoves(moves)
	case p.occupied() != 0:
		tr.noteSide(Unfed, opponent, 0)
	}
	return p.gather(tr).halt(Over)
}

// capture takes twos and threes from the opponent's row, back from last, unless that would empty it.
func (*oware) capture(p Position, last spot, tr *Trace) Position {
	theirs := p.row(p.Turn().Other())
	var taken spotSet
	for at := last; theirs.has(at) && countSet(1<<2|1<<3).has(p.count(at)); at-- {
		taken |= 1 << at
	}
	if taken != 0 && p.occupied()&theirs == taken {
		tr.noteTake(Void, last, p.Turn(), 0)
		return p
	}
	for at := last; taken.has(at); at-- {
		p = p.take(Capture, at, p.Turn(), tr)
	}
	return p
}
