package engine

// Side is a player, named for their row.
type Side uint8

// The two sides. South is drawn below and moves first.
const (
	South Side = iota
	North
)

var sides = [...]Side{South, North}

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// String returns "south" or "north".
func (s Side) String() string {
	if s == South {
		return "south"
	}
	return "north"
}

// Hole is a hole as drawn: columns count from 0 at the left in both rows.
type Hole struct {
	Side   Side
	Column int
}

// Phase says what a position waits for.
type Phase uint8

// The phases of a position.
const (
	Playing Phase = iota // an ordinary move
	Opening              // the first move of a round, which has rules of its own
	LotDue               // a lot for the odd counters
	Over                 // nothing
)

// Result is how a game ended, if it has.
type Result uint8

// The results of a game.
const (
	Unfinished Result = iota
	SouthWins
	NorthWins
	Draw
)

// Winner returns the side that won, if one did.
func (r Result) Winner() (Side, bool) {
	if r == NorthWins {
		return North, true
	}
	return South, r == SouthWins
}

// String returns "south", "north", "draw", or "" for an unfinished game.
func (r Result) String() string {
	if winner, ok := r.Winner(); ok {
		return winner.String()
	}
	if r == Draw {
		return "draw"
	}
	return ""
}

// Count returns the number of counters in h, or 0 if the board has no such hole.
func (p Position) Count(h Hole) int {
	if !p.has(h) {
		return 0
	}
	return p.count(p.spot(h))
}

// Closed reports whether h is out of play for this round.
func (p Position) Closed(h Hole) bool {
	return p.has(h) && !p.open(h.Side).has(p.spot(h))
}

// WonLead returns how many more counters side holds off the board than the opponent.
func (p Position) WonLead(side Side) int { return p.Won(side) - p.Won(side.Other()) }

// Lead returns how far side would be ahead if each player now took their own row.
func (p Position) Lead(side Side) int {
	holes, columns := p.ring(), p.Columns()
	lead := p.WonLead(South)
	for column := range columns {
		lead += int(holes[column]) - int(holes[columns+column])
	}
	if side == North {
		return -lead
	}
	return lead
}

// Ahead returns side's [Position.WonLead] during a round, and their [Position.Lead] once it has ended.
// Unlike the winnings, it is not changed by a refill.
func (p Position) Ahead(side Side) int {
	if p.Phase() == Playing {
		return p.WonLead(side)
	}
	return p.Lead(side)
}

// Miscounted returns p as somebody imagines it who counts by too many in the hole of a legal move.
// The hole must keep a counter. It is fit only for playing that move, to see what they expect.
func (p Position) Miscounted(m Move, by int) Position { return p.add(p.spotOf(m), by) }

// Result returns how the game ended: whoever has won more counters wins.
func (p Position) Result() Result {
	switch {
	case p.Phase() != Over:
		return Unfinished
	case p.Won(South) > p.Won(North):
		return SouthWins
	case p.Won(South) < p.Won(North):
		return NorthWins
	}
	return Draw
}

// A spot is a hole numbered in sowing order: south's A is 0, north's A is last.
type spot uint

func (p Position) has(h Hole) bool { return uint(h.Column) < uint(p.Columns()) }

func (p Position) spot(h Hole) spot {
	if h.Side == South {
		return spot(h.Column)
	}
	return p.facing(spot(h.Column))
}

// spotOf returns the hole that the side to move names by m.
func (p Position) spotOf(m Move) spot { return p.spot(Hole{p.Turn(), int(m)}) }

func (p Position) hole(s spot) Hole {
	if int(s) < p.Columns() {
		return Hole{South, int(s)}
	}
	return Hole{North, int(p.facing(s))}
}

// facing returns the other hole of the same column.
func (p Position) facing(s spot) spot { return spot(2*p.Columns()-1) - s }

// before returns the hole that is sown just before s.
func (p Position) before(s spot) spot {
	if s == 0 {
		s = spot(2 * p.Columns())
	}
	return s - 1
}

// rowEmpty reports whether side has no counter on the board.
func (p Position) rowEmpty(side Side) bool { return p.occupied()&p.row(side) == 0 }

// fill puts n counters into every open hole, and none elsewhere.
func (p Position) fill(n uint8) Position {
	var holes ring
	for s := range (p.open(South) | p.open(North)).all() {
		holes[s] = n
	}
	return p.withRing(holes)
}

// take gives the counters of s to side. The kind is Capture or Gather.
func (p Position) take(kind StepKind, s spot, side Side, tr *Trace) Position {
	n := p.count(s)
	tr.noteTake(kind, s, side, n)
	return p.add(s, -n).award(side, n)
}

// gather gives each player the counters of their own row.
func (p Position) gather(tr *Trace) Position {
	for _, side := range sides {
		for s := range (p.occupied() & p.row(side)).all() {
			p = p.take(Gather, s, side, tr)
		}
	}
	return p
}

// halt stops play at LotDue or Over. Nobody is to move then, so the turn is
// cleared: positions that are written alike must compare equal.
func (p Position) halt(phase Phase) Position {
	return p.withTurn(South).withPhase(phase).withMoves(0)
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
