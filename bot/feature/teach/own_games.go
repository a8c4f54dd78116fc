package teach

import (
	"slices"
	"time"

	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/store"
)

// ownGames returns the game indicated, or else the asker's games in this chat.
func ownGames(r *action.Request, args typed.Args) ([]store.Game, error) {
	if g, ok, err := r.Indicated(args); ok || err != nil {
		return []store.Game{g}, err
	}
	return action.Keep(r.GamesHere(), r.Mine), nil
}

// ownRules returns the rules that all of [ownGames] share, or none.
func ownRules(r *action.Request, args typed.Args) (engine.Ruleset, error) {
	games, err := ownGames(r, args)
	rules, _ := latestRules(games)
	if slices.ContainsFunc(games, func(g store.Game) bool { return g.Game.Ruleset() != rules }) {
		return engine.Ruleset{}, err
	}
	return rules, err
}

// latestRules returns the rules of the game that changed last, and when that was.
func latestRules(games []store.Game) (rules engine.Ruleset, changed time.Time) {
	for _, g := range games {
		if !g.Game.IsZero() && !g.Changed.Before(changed) {
			rules, changed = g.Game.Ruleset(), g.Changed
		}
	}
	return rules, changed
}
