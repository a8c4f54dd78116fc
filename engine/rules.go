package engine

import "math/bits"

// games lists every game, in the order that a menu shows them.
var games = []rules{
	&mangala{},
	&lamlameta{},
	&modernMangala{},
	&kalah{},
	&oware{},
}

// rules is what a game's file provides. Positions travel by value, because a
// pointer handed to an interface method would escape to the heap. Receivers are
// pointers, which spares each call a wrapper.
type rules interface {
	profile() profile
	start(houseRules) Position
	// moves returns the legal holes of a position that is Playing or Opening.
	moves(Position, houseRules) MoveSet
	// refusal says why an open hole of the mover is not among the moves.
	refusal(Position, Hole) Reason
	// play plays a legal hole and all that follows without a choice. Unless play stops, it
	// sets the side to move and its legal moves, so each game handles its own passes and
	// extra turns.
	play(p Position, from spot, house houseRules, tr *Trace) Position
}

// anyHole is embedded by a game in which any hole that is not empty may be sown.
type anyHole struct{}

func (anyHole) moves(p Position, _ houseRules) MoveSet { return p.movesFrom(p.occupied()) }

func (anyHole) refusal(Position, Hole) Reason { return EmptyHole }

// roundRules is also provided by a game that can go on over several rounds.
type roundRules interface {
	hasRounds(houseRules) bool
	// endRound goes on from a board whose rows have been taken. The turn is that
	// of the player who would have moved next.
	endRound(Position, *Trace) Position
	awardLot(p Position, winner Side, tr *Trace) Position
}

// thresholdRules marks a game that ends once somebody has won enough counters. Its
// hash must include the winnings.
type thresholdRules interface{ endsOnWinnings() }

// A profile describes a game. Records store its names, so they never change.
type profile struct {
	name         string
	options      []string     // the house rules, in the order that they are written
	exclusive    houseRules   // those of which at most one may be on
	endsOnRepeat houseRules   // the one under which a position may not stand twice
	offered      []houseRules // the forms that a menu offers
	stores       bool         // the board has a place for each player's winnings
	sowsStores   bool         // the sowing passes through the mover's store
	pairs        bool         // a hole with two counters has rules of its own
}

// allows reports whether the house rules can be on together.
func (p profile) allows(house houseRules) bool { return bits.OnesCount8(uint8(house&p.exclusive)) <= 1 }

// named returns the names of the house rules.
func (p profile) named(house houseRules) []string {
	var names []string
	for i, option := range p.options {
		if house.has(1 << i) {
			names = append(names, option)
		}
	}
	return names
}

// houseRules has bit i set when option i of the game's profile is on.
type houseRules uint8

func (h houseRules) has(rule houseRules) bool { return h&rule != 0 }

// Start returns the usual starting position.
func (r Ruleset) Start() Position {
	if r.IsZero() {
		return Position{}
	}
	return r.withLegalMoves(r.rules.start(r.house))
}

// Counters returns the number of counters in the game.
func (r Ruleset) Counters() int { return r.Start().OnBoard() }

// OverHalf returns the side that has won more than half of the counters in p, if one has.
func (r Ruleset) OverHalf(p Position) (Side, bool) {
	for _, side := range sides {
		if 2*p.Won(side) > r.Counters() {
			return side, true
		}
	}
	return South, false
}

// HasRounds reports whether a match goes on over several rounds.
func (r Ruleset) HasRounds() bool {
	match, ok := r.rules.(roundRules)
	return ok && match.hasRounds(r.house)
}

// EndsOnWinnings reports whether the game ends once a player has won enough counters.
func (r Ruleset) EndsOnWinnings() bool {
	_, ok := r.rules.(thresholdRules)
	return ok
}

// HasStores reports whether the board has a store at each player's right. [Position.Won] is what it holds.
func (r Ruleset) HasStores() bool { return r.profile().stores }

// SowsStores reports whether counters are sown into the stores, as well as captured into them.
func (r Ruleset) SowsStores() bool { return r.profile().sowsStores }

// HasPairs reports whether a hole with exactly two counters has rules of its own.
func (r Ruleset) HasPairs() bool { return r.profile().pairs }

// Moves returns the holes that the side to move may play. It is empty at LotDue
// and Over, and only then.
func (r Ruleset) Moves(p Position) MoveSet { return p.moves() }

// Hash returns a number that two positions share if play goes on alike from
// both, so in most games the winnings do not count. It may change between releases.
func (r Ruleset) Hash(p Position) uint64 {
	if r.EndsOnWinnings() {
		return p.hash(^uint64(0))
	}
	return p.hash(withoutWinnings)
}

// withLegalMoves stores the legal holes in a position that no move produced, such as a
// start or a refill.
func (r Ruleset) withLegalMoves(p Position) Position {
	if p.Phase() == LotDue || p.Phase() == Over {
		return p
	}
	return p.withMoves(r.rules.moves(p, r.house))
}

// Check returns nil if m may be played in p, and otherwise an [*IllegalMove].
func (r Ruleset) Check(p Position, m Move) error {
	isLot := m == LotSouth || m == LotNorth
	hole := Hole{p.Turn(), int(m)}
	var reason Reason
	switch {
	case p.Phase() == Over || r.IsZero():
		reason = GameOver
	case p.Phase() == LotDue && isLot:
		return nil
	case p.Phase() == LotDue:
		reason = AwaitingLot
	case isLot:
		reason = NoLotDue
	case m == Agree || r.Moves(p).Has(m):
		return nil
	case !p.has(hole):
		reason = NoSuchHole
	case p.Closed(hole):
		reason = ClosedHole
	default:
		reason = r.rules.refusal(p, hole)
	}
	return &IllegalMove{Move: m, Reason: reason}
}

// Play returns the position after m, with any pass or refill applied. It does
// not check: p must belong to r and m must pass [Ruleset.Check]. It knows nothing
// of repetition; [Game] does. It overwrites tr, or with a nil tr allocates nothing.
func (r Ruleset) Play(p Position, m Move, tr *Trace) Position {
	if tr == nil && m < LotSouth { // the fast path, for searches
		return r.rules.play(p, p.spotOf(m), r.house, nil)
	}
	return r.playAny(p, m, tr)
}

func (r Ruleset) playAny(p Position, m Move, tr *Trace) Position {
	if tr != nil {
		*tr = Trace{Move: m, Before: p}
	}
	switch m {
	default:
		p = r.rules.play(p, p.spotOf(m), r.house, tr)
	case LotSouth:
		p = r.withLegalMoves(r.rules.(roundRules).awardLot(p, South, tr))
	case LotNorth:
		p = r.withLegalMoves(r.rules.(roundRules).awardLot(p, North, tr))
	case Agree:
		tr.note(Agreed)
		p = r.takeRows(p, tr)
	}
	if tr != nil {
		tr.After = p
	}
	return p
}

// takeRows ends the game, or the round, with each player taking their own row.
func (r Ruleset) takeRows(p Position, tr *Trace) Position {
	p = p.gather(tr)
	if r.HasRounds() {
		return r.withLegalMoves(r.rules.(roundRules).endRound(p, tr))
	}
	return p.halt(Over)
}

// Perft counts the sequences of depth moves from p, to compare implementations.
// Passes are not moves, repetition is ignored, a new round is played on and a lot
// ends a line.
func (r Ruleset) Perft(p Position, depth int) uint64 {
	switch {
	case depth <= 0:
		return 1
	case depth == 1:
		return uint64(r.Moves(p).Len())
	}
	var lines uint64
	for m := range r.Moves(p).All() {
		lines += r.Perft(r.Play(p, m, nil), depth-1)
	}
	return lines
}
