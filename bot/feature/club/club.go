// Package club is what lasts beyond one game: matches of sets, ratings, standings, and each person's level against the computer.
package club

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Feature declares the package's command, button and hooks.
func Feature() action.Feature {
	return action.Feature{
		Commands: []action.Command{
			{Name: "stats", Section: action.More, Order: 1, Menus: action.InGroups, Run: statsCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				action.GameOption, {Name: "player", Kind: chat.Someone}, {Name: "everybody", Kind: chat.Switch},
			}},
		},
		Buttons: map[press.Verb]action.Button{verbEverybody: {Run: pressEverybody, ReadOnly: true}},
		Hooks:   play.Hooks{FollowUp: shuffle, Ending: recordResult, Ended: startNextSet},
	}
}

// recordResult updates the players' ratings or, against the computer, the person's level.
func recordResult(tx *play.Tx, m match.Match) match.Match {
	m.OfferedLevel = tx.AddToLadder(m)
	return rate(tx, m)
}

// startNextSet goes on with a match of sets that is not yet decided.
func startNextSet(tx *play.Tx, g store.Game) error {
	if !g.HasNextSet() {
		return nil
	}
	_, err := tx.StartAfter(g, g.NextSet(tx.Now))
	return err
}

func shuffle(tx *play.Tx, m match.Match) match.Match { return m.Shuffled(tx.Random) }
