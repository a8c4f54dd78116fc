package teach

import (
	"slices"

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
	var all []engine.Ruleset
	for _, g := range games {
		all = append(all, g.Game.Ruleset())
	}
	if all = slices.Compact(all); err != nil || len(all) != 1 {
		return engine.Ruleset{}, err
	}
	return all[0], nil
}
