package game

import (
	"errors"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func claimCommand(r *action.Request, args typed.Args) error {
	claimable := func(g store.Game) bool { return r.Playing(g) && !g.Awaits(r.Who) && g.Overdue(r.Now) }
	g, err := r.Pick("/claim", args.Numbered(), "refuse.no_game", claimable, r.Playing, r.Mine)
	if err != nil {
		return err
	}
	return claim(r, g, g.Rev)
}

func claimButton(r *action.Request, g store.Game, d press.Data) error { return claim(r, g, d.Rev) }

func claim(r *action.Request, g store.Game, rev int) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) {
		claimed, err := m.Claim(r.Who, rev, r.Now)
		// The timer flags a game only after the events from before its deadline.
		if err == nil && (m.LastReminder < match.Flagged || !r.Tx.IsReceiving(g.Platform())) {
			return m, match.ErrMoveMayWait
		}
		return claimed, err
	})
}

// abortCommand never guesses at somebody else's game while the asker has one of their own.
func abortCommand(r *action.Request, args typed.Args) error {
	g, err := r.PickAsOnlooker("/abort", args.Numbered())
	if err != nil {
		return err
	}
	admin := false
	if _, err := g.Abort(r.Who, false, r.Now); errors.Is(err, match.ErrNotAdmin) {
		if admin, err = r.IsAdmin(); err != nil {
			return err
		}
	}
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Abort(r.Who, admin, r.Now) })
}
