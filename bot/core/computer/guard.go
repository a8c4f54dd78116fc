package computer

import (
	"fmt"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/store"
)

const (
	// reach is how many moves before or after a live position are guarded, along any line.
	reach = 2
	// recentMoves is how far the guard goes along moves that were really played.
	recentMoves = 8
)

// GuardedError refuses advice that could help in a running game without hints. It is a [search.ErrWithheld].
type GuardedError struct{ Game match.ID }

func (e GuardedError) Error() string {
	return fmt.Sprintf("advice could help in game %d", e.Game)
}

func (GuardedError) Unwrap() error { return search.ErrWithheld }

// Guard knows the positions on which one person may get no advice. Every search for a
// person passes one. A feature needs its own only for advice that takes no search.
type Guard struct {
	// live holds the present position of each protected game. near holds those too, with
	// the recent ones and those within reach after them.
	live, near map[rows]match.ID
	games      []match.ID
}

// rows is a position without its stores, house rules and turn. It is the same either way round.
type rows struct {
	game   string
	counts [engine.MaxHoles]uint8
}

func rowsOf(rules engine.Ruleset, p engine.Position) rows {
	counts, n := p.Counts(), p.Columns()
	if south, north := counts[:n], counts[n:2*n]; slices.Compare(south, north) > 0 {
		for i := range south {
			south[i], north[i] = north[i], south[i]
		}
	}
	return rows{rules.Name(), counts}
}

// GuardOf protects the games that who is playing without hints.
func GuardOf(tx *store.Tx, who match.PlayerID) Guard {
	guard := Guard{live: map[rows]match.ID{}, near: map[rows]match.ID{}}
	for _, g := range tx.RunningOf(who) {
		if g.Stage == match.Playing && !g.AllowsHints() {
			guard.protect(g.ID, g.Game)
		}
	}
	return guard
}

func (guard *Guard) protect(id match.ID, g engine.Game) {
	guard.games = append(guard.games, id)
	guard.live[rowsOf(g.Ruleset(), g.Position())] = id
	for _, p := range around(g) {
		guard.near[rowsOf(g.Ruleset(), p)] = id
	}
}

// around returns g's position, the recent ones, and all within reach after it.
func around(g engine.Game) []engine.Position {
	rules, from := g.Ruleset(), max(0, g.Len()-recentMoves)
	var found []engine.Position
	for _, trace := range g.Traces(from) {
		found = append(found, trace.Before)
	}
	var explore func(p engine.Position, moves int)
	explore = func(p engine.Position, moves int) {
		found = append(found, p)
		if moves == 0 {
			return
		}
		for move := range rules.Moves(p).All() {
			explore(rules.Play(p, move, nil), moves-1)
		}
	}
	explore(g.Position(), reach)
	return found
}

// Check returns a [GuardedError] if g's position and a protected game's are a few moves apart, in either order.
func (guard Guard) Check(g engine.Game) error {
	if len(guard.games) == 0 {
		return nil
	}
	if id, ok := guard.near[rowsOf(g.Ruleset(), g.Position())]; ok {
		return GuardedError{id}
	}
	for _, p := range around(g) {
		if id, ok := guard.live[rowsOf(g.Ruleset(), p)]; ok {
			return GuardedError{id}
		}
	}
	return nil
}

// Trim cuts a line off at the first position that fails [Guard.Check], of those after its first from moves.
func (guard Guard) Trim(line engine.Game, from int) engine.Game {
	for from < line.Len() && guard.Check(line.Rewind(from)) == nil {
		from++
	}
	return line.Rewind(from)
}

// CheckStudy is [Guard.Check] for a study board of source, which has no ID if it was pasted. If source is
// a protected game, or ends in the position of one, every position on the board is refused.
func (guard Guard) CheckStudy(source match.Match, g engine.Game) error {
	if err := guard.checkSource(source); err != nil {
		return err
	}
	return guard.Check(g)
}

func (guard Guard) checkSource(source match.Match) error {
	if slices.Contains(guard.games, source.ID) {
		return GuardedError{source.ID}
	}
	if id, ok := guard.live[rowsOf(source.Game.Ruleset(), source.Game.Position())]; ok {
		return GuardedError{id}
	}
	return nil
}

// CheckUnknown is [Guard.Check] for a position that could be any.
func (guard Guard) CheckUnknown() error {
	if len(guard.games) > 0 {
		return GuardedError{guard.games[0]}
	}
	return nil
}
