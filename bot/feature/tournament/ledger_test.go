package tournament_test

import (
	"errors"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/store"
)

// The kinds of invariant.
var (
	errStalled = errors.New("the tournament does not end")
	errPairing = errors.New("a pairing breaks the rules")
	errCount   = errors.New("a result is not counted once")
	errRating  = errors.New("a rating is wrong")
	errExport  = errors.New("the export is wrong")
	errShown   = errors.New("the chat does not show the truth")
	errCrowded = errors.New("the chat got too many messages")
	errFile    = errors.New("the file is unsound")
)

// game is a line of the ledger against which the tournament is checked. It comes from the game's own record.
type game struct {
	match.Match
	// players are by side. The record drops those who are forgotten.
	players [2]*person
	// played is set if both moved before it ended.
	played bool
}

// observe reads the tournament, and enters new games and results in the ledger.
func (c *club) observe() {
	c.view(func(tx *store.Tx) {
		c.stored, _ = Load(tx, 1)
		for _, g := range c.games {
			if g.Stage == match.Ended {
				continue
			}
			stored, _ := tx.Game(g.ID)
			if g.Match = stored.Match; g.Stage == match.Ended {
				c.enterResult(g)
			}
		}
		for {
			stored, ok := tx.Game(match.ID(len(c.games) + 1))
			if !ok {
				return
			}
			c.enterGame(stored.Match)
		}
	})
}

func (c *club) enterGame(m match.Match) {
	g := &game{Match: m}
	for side, seat := range m.Seats {
		p := c.people[slices.IndexFunc(c.people, func(p *person) bool { return p.ID == chat.UserID(seat.Player.ID) })]
		if p.out || slices.ContainsFunc(c.games, func(o *game) bool { return o.Stage != match.Ended && slices.Contains(o.players[:], p) }) {
			c.fail(errPairing, "%s is out or playing, and has game %d", p.Name, m.ID)
		}
		g.players[side] = p
	}
	c.games = append(c.games, g)
	c.tally["games"]++
	if m.Series.Played >= m.Sets {
		c.tally["deciding sets"]++
	}
}

func (c *club) enterResult(g *game) {
	c.tally["endings: "+string(g.Ending)]++
	winner, decided := g.Result.Winner()
	if g.Result == engine.Unfinished {
		c.fail(errCount, "game %d ended with no result", g.ID)
	}
	if loser := g.players[winner.Other()]; g.Ending == match.TimedOut {
		c.tally["forfeits"]++
		loser.missed++
		loser.out = loser.out || loser.missed == 2
	}
	var moved [2]bool
	for _, move := range g.Game.Traces(0) {
		moved[move.Before.Turn()] = true
	}
	if loser := g.players[winner.Other()]; g.Ending == match.Removed != loser.removed {
		c.fail(errCount, "game %d ended as %s, and its loser was removed: %v", g.ID, g.Ending, loser.removed)
	}
	if g.played = moved == [2]bool{true, true}; !g.played || g.Ending == match.Removed {
		return
	}
	c.tally["games rated"]++
	before := [2]rating.Rating{rating.New(), rating.New()}
	for side, p := range g.players {
		if p.standing != nil {
			before[side] = p.standing.Idle(float64(c.now.Sub(p.standing.At)) / float64(7*24*time.Hour))
		}
	}
	scores := [2]float64{0.5, 0.5}
	if decided {
		scores[winner], scores[winner.Other()] = 1, 0
	}
	for side, p := range g.players {
		p.standing = &store.Standing{Rating: before[side].After(rating.Game{Opponent: before[1-side], Score: scores[side]}), At: c.now}
	}
}

// checkRatings requires each to be what the ledger's results make it, one after another.
func (c *club) checkRatings() {
	c.view(func(tx *store.Tx) {
		for _, p := range c.people {
			var got, want []rating.Rating
			for _, s := range tx.Person(match.PlayerID(p.ID)).Ratings {
				got = append(got, s.Rating)
			}
			if p.standing != nil && !p.forgotten {
				want = append(want, p.standing.Rating)
			}
			if !slices.Equal(got, want) {
				c.fail(errRating, "%s has %v, want %v", p.Name, got, want)
			}
		}
	})
}
