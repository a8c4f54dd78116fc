package club

import (
	"cmp"
	"math"
	"time"

	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/store"
)

// ratingPeriod sets how fast an idle player's rating grows uncertain. Each game
// is rated by itself, when it ends.
const ratingPeriod = 7 * 24 * time.Hour

// rate updates both players' ratings for a game that has just ended, if it counts,
// and notes the changes in its seats.
func rate(tx *play.Tx, g match.Match) match.Match {
	if !g.Rated() {
		return g
	}
	game := g.Game.Ruleset().Name()
	var people [2]store.Person
	var before [2]rating.Rating
	for side, seat := range g.Seats {
		people[side] = tx.Person(seat.Player.ID)
		before[side] = ratingOf(people[side], game, tx.Now)
	}
	for side, p := range people {
		score := 0.5
		if winner, decided := g.Result.Winner(); decided {
			score = 0
			if int(winner) == side {
				score = 1
			}
		}
		if p.Ratings == nil {
			p.Ratings = map[string]store.Standing{}
		}
		player := g.Seats[side].Player
		p.Name, p.Handle = cmp.Or(player.Name, player.Handle), player.Handle
		after := before[side].After(rating.Game{Opponent: before[1-side], Score: score})
		if _, known := p.Ratings[game]; known {
			// A first rating jumps by some 160, which would only alarm a newcomer.
			g.Seats[side].Rating = match.RatingChange{Before: int(math.Round(before[side].Value)), After: int(math.Round(after.Value))}
		}
		p.Ratings[game] = store.Standing{Rating: after, At: tx.Now}
		tx.SavePerson(player.ID, p)
	}
	return g
}

func ratingOf(p store.Person, game string, now time.Time) rating.Rating {
	s, ok := p.Ratings[game]
	if !ok {
		return rating.New()
	}
	return s.Idle(float64(now.Sub(s.At)) / float64(ratingPeriod))
}
