package engine

// kalah is the game that is sold as "mancala", with six holes of four seeds.
type kalah struct{}

var kalahSowings = sowingRule{columns: 6, stores: true}.table(48)

func (*kalah) profile() profile {
	return profile{name: "kalah", offered: []houseRules{0}, stores: true, sowsStores: true}
}

func (*kalah) start(houseRules) Position { return emptyBoard(6).fill(4) }

func (*kalah) moves(p Position, _ houseRules) MoveSet { return p.movesFrom(p.occupied()) }

func (*kalah) refusal(Position, Hole) Reason { return EmptyHole }

func (*kalah) play(p Position, from spot, _ houseRules, tr *Trace) Position {
	if tr != nil {
		kalahSowings.trace(from, tr)
	}
	p, last := kalahSowings.sow(p, from, p.count(from))
	own := p.row(p.Turn())
	if own.has(last) && p.count(last) == 1 {
		p = p.takeFacing(last, tr)
	}

	// As soon as either row is empty, each takes their own.
	occupied := p.occupied()
	if occupied&own == 0 || occupied&^own == 0 {
		tr.noteSide(RowEmpty, p.emptyRow(), 0)
		return p.gather(tr).halt(Over)
	}
	return p.endTurn(last, occupied, tr)
}
