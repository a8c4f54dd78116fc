package lobby

import (
	"time"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/throttle"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// These are each person's, and well above real use. docs/operating.md states them.
const (
	maxRunning    = 100 // games
	maxChallenges = 20  // open at once
	maxGuesses    = 10  // wrong invitation codes an hour
	maxBlocks     = 100 // people
)

// NewGuessLimit returns the limit for [action.Services.Guesses].
func NewGuessLimit() *throttle.Throttle { return throttle.New(maxGuesses, time.Hour) }

// roomToChallenge refuses a challenge from somebody who has too much going on.
func roomToChallenge(r *action.Request, games []store.Game) error {
	if len(action.Keep(games, madeBy(r.Who))) >= maxChallenges {
		return r.Refuse("limit.challenges", render.Number("Limit", maxChallenges))
	}
	return roomToPlay(r, games)
}

// roomToPlay refuses another game to somebody who has too many. Challenges that
// others have sent do not count, or anyone could use up a rival's allowance.
func roomToPlay(r *action.Request, games []store.Game) error {
	running := func(g store.Game) bool { return g.Stage == match.Playing }
	if len(action.Keep(games, action.Either(running, madeBy(r.Who)))) >= maxRunning {
		return r.Refuse("limit.games", render.Number("Limit", maxRunning))
	}
	return nil
}
