package engine

// FromHere returns a game with no moves that starts at g's position. A hole must be due to be sown there.
func (g Game) FromHere() Game { return newReferee(g.rules, g.now).game("") }

// SouthToMove is [Game.FromHere] with the board turned round if north is to move.
func (g Game) SouthToMove() Game {
	if g.now.Turn() == North {
		g.now = g.rules.withLegalMoves(g.now.turnedRound())
	}
	return g.FromHere()
}

// turnedRound gives each side the other's row, winnings and turn. It leaves no move legal.
func (p Position) turnedRound() Position {
	n, was := p.Columns(), p.ring()
	var holes ring
	copy(holes[:], was[n:2*n])
	copy(holes[n:], was[:n])
	turned := emptyBoard(n).withRing(holes).withTurn(p.Turn().Other()).withPhase(p.Phase())
	for _, side := range sides {
		turned = turned.award(side.Other(), p.Won(side)).withClosed(side.Other(), p.closed(side))
	}
	return turned
}
