package engine

// modernMangala is one set of the game of Turkish schools and tournaments.
type modernMangala struct{ anyHole }

var modernSowings = sowingRule{columns: 6, stores: true, leavesOne: true}.table(48)

func (*modernMangala) profile() profile {
	return profile{name: "mangala-modern", offered: []houseRules{0}, stores: true, sowsStores: true}
}

func (*modernMangala) start(houseRules) Position { return emptyBoard(6).fill(4) }

func (*modernMangala) play(p Position, from spot, _ houseRules, tr *Trace) Position {
	if tr != nil {
		modernSowings.trace(from, tr)
	}
	p, last := modernSowings.sow(p, from, p.count(from))
	own := p.row(p.Turn())
	switch n := p.count(last); {
	case last == inStore:
	case own.has(last) && n == 1:
		p = p.takeFacing(last, tr)
	case !own.has(last) && n%2 == 0:
		p = p.take(Capture, last, p.Turn(), tr)
	}

	// As soon as either row is empty, its owner takes the other row.
	occupied := p.occupied()
	if occupied&own == 0 || occupied&^own == 0 {
		emptied := p.emptyRow()
		tr.noteSide(RowEmpty, emptied, 0)
		for s := range occupied.all() {
			p = p.take(Gather, s, emptied, tr)
		}
		return p.halt(Over)
	}
	return p.endTurn(last, occupied, tr)
}
