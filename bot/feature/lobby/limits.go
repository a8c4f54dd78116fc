package lobby

import (
	"mancalabot/bot/core/action"
	"mancalabot/render"
	"mancalabot/store"
)

// These are each person's, and well above real use. docs/operating.md states them.
const (
	maxChallenges = 20  // open at once
	maxGuesses    = 10  // wrong invitation codes an hour
	maxBlocks     = 100 // people
)

// roomToChallenge refuses a challenge from somebody who has too much going on.
func roomToChallenge(r *action.Request, games []store.Game) error {
	if len(action.Keep(games, r.MyChallenge)) >= maxChallenges {
		return r.Refuse("limit.challenges", render.Number("Limit", maxChallenges))
	}
	return r.CheckRoom(games)
}
