package engine

// What the games that sow into a store have in common.

// takeFacing gives the mover the lone counter in s and those opposite, if there are any.
func (p Position) takeFacing(s spot, tr *Trace) Position {
	opposite := p.facing(s)
	if p.count(opposite) == 0 {
		return p
	}
	tr.noteHole(Facing, s, 0)
	return p.take(Capture, opposite, p.Turn(), tr).take(Capture, s, p.Turn(), tr)
}

// emptyRow returns whose row is empty, given that one is: the mover's, if both are.
func (p Position) emptyRow() Side {
	if p.rowEmpty(p.Turn()) {
		return p.Turn()
	}
	return p.Turn().Other()
}

// endTurn hands over the turn, unless the last counter fell in the store.
func (p Position) endTurn(last spot, occupied spotSet, tr *Trace) Position {
	if last == inStore {
		tr.noteSide(Again, p.Turn(), 0)
	} else {
		p = p.withTurn(p.Turn().Other())
	}
	return p.withMoves(p.movesFrom(occupied))
}
