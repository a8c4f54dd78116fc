package engine

// lamlameta is the game of the Konso of Ethiopia, after Richard Pankhurst (1971:
// 187-188). A comment that starts with "Ours" marks a reading chosen where he is
// silent or can be read two ways.
type lamlameta struct{}

const (
	lamlametaRound houseRules = 1 << iota // one round decides
	lamlametaFree                         // a row of nothing but pairs may sow one
)

const (
	lamlametaColumns = 12
	lamlametaLaps    = 1000 // Ours: some relays never end, so a turn stops here.
	pair             = 2
)

func (*lamlameta) profile() profile {
	return profile{
		name:    "lamlameta",
		options: []string{"round", "free"},
		offered: []houseRules{lamlametaRound, 0},
		pairs:   true,
	}
}

func (*lamlameta) start(houseRules) Position {
	return emptyBoard(lamlametaColumns).fill(pair).withPhase(Opening)
}

func (*lamlameta) moves(p Position, house houseRules) MoveSet {
	if p.Phase() == Opening {
		return p.movesFrom(p.open(p.Turn()).lastTwo())
	}
	occupied := p.occupied()
	moves := p.movesFrom(occupied &^ p.holding(pair))
	if moves == 0 && house.has(lamlametaFree) {
		return p.movesFrom(occupied)
	}
	return moves
}

func (*lamlameta) refusal(p Position, h Hole) Reason {
	switch {
	case p.Phase() == Opening:
		return NotOpeningHole
	case p.Count(h) == pair:
		return PairHole
	}
	return EmptyHole
}

func (g *lamlameta) play(p Position, from spot, house houseRules, tr *Trace) Position {
	if p.Phase() == Opening {
		// The opening never captures. Ours: it skips nothing either.
		p, _, _ = g.relay(p, from, 0, tr)
		return g.handOver(p.withPhase(Playing), house, tr)
	}

	mover, theirs := p.Turn(), p.row(p.Turn().Other())
	p, last, ended := g.relay(p, from, theirs, tr)
	// To end in one's own row facing a pair takes all the opponent's pairs.
	// Ours: the mover's counter stays.
	if ended && !theirs.has(last) && p.count(p.facing(last)) == pair {
		tr.noteHole(Facing, last, 0)
		for s := range (p.holding(pair) & theirs).all() {
			p = p.take(Capture, s, mover, tr)
		}
	}
	return g.handOver(p, house, tr)
}

// relay sows lap after lap, skipping the pairs in skippable, until a lap ends in an
// empty hole. It returns that hole, or false if the relay had to be stopped.
func (*lamlameta) relay(p Position, at spot, skippable spotSet, tr *Trace) (Position, spot, bool) {
	holes, open := p.ring(), p.open(South)|p.open(North)
	for range lamlametaLaps {
		hand := holes[at]
		holes[at] = 0
		tr.noteHole(Lift, at, int(hand))
		for hand > 0 {
			at = open.after(at)
			// Ours: a hole is judged as the counter reaches it.
			if holes[at] == pair && skippable.has(at) {
				tr.noteHole(Skip, at, 0)
				continue
			}
			hand--
			holes[at]++
			tr.noteHole(Drop, at, int(holes[at]))
		}
		if holes[at] == 1 {
			return p.withRing(holes), at, true
		}
	}
	tr.note(LapLimit)
	return p.withRing(holes), at, false
}

// handOver finds who moves next. The round ends when that player's row is empty.
// Ours: a row of nothing but pairs passes, and two such rows end the round.
func (g *lamlameta) handOver(p Position, house houseRules, tr *Trace) Position {
	mover, opponent := p.Turn(), p.Turn().Other()
	next := p.withTurn(opponent)
	if moves := g.moves(next, house); moves != 0 {
		return next.withMoves(moves)
	}
	switch moves := g.moves(p, house); {
	case p.rowEmpty(opponent):
		tr.noteSide(RowEmpty, opponent, 0)
	case moves != 0:
		tr.noteSide(Pass, opponent, 0)
		return p.withMoves(moves)
	case p.rowEmpty(mover):
		tr.noteSide(Pass, opponent, 0)
		tr.noteSide(RowEmpty, mover, 0)
		next = p
	default:
		tr.note(Blocked)
	}
	return Ruleset{g, house}.takeRows(next, tr)
}

func (*lamlameta) hasRounds(house houseRules) bool { return !house.has(lamlametaRound) }

// endRound calls for a lot if each player is left with an odd counter.
func (g *lamlameta) endRound(p Position, tr *Trace) Position {
	for _, side := range sides {
		tr.noteSide(RoundEnd, side, p.Won(side))
	}
	if p.Won(South)%pair != 0 {
		return p.halt(LotDue)
	}
	return g.refill(p, tr)
}

// awardLot gives both odd counters to winner. Ours: if that makes the match
// level, the winner opens.
func (g *lamlameta) awardLot(p Position, winner Side, tr *Trace) Position {
	tr.noteSide(LotWon, winner, 0)
	return g.refill(p.award(winner, 1).award(winner.Other(), -1).withTurn(winner), tr)
}

// refill lays out the next round. Holes that a player cannot fill are closed, and
// whoever has fewer holes opens; a player who can fill none has lost. Ours: spare
// winnings stay with their owner, and on a level board the turn stays as it is.
func (*lamlameta) refill(p Position, tr *Trace) Position {
	if p.Won(South) < pair || p.Won(North) < pair {
		return p.halt(Over)
	}
	for _, side := range sides {
		open := min(p.Won(side)/pair, lamlametaColumns)
		tr.noteSide(Refill, side, open)
		p = p.withClosed(side, lamlametaColumns-open).award(side, -open*pair)
		if open < lamlametaColumns {
			p = p.withTurn(side)
		}
	}
	return p.fill(pair).withPhase(Opening)
}
