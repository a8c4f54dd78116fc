package table

import (
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/play"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// fireTimer gives a game the reminder, warning or ending that is due.
func fireTimer(tx *play.Tx, s store.Subject) error {
	g, ok := tx.Game(match.ID(s.ID))
	if !ok {
		return nil
	}
	next, news := g.Wake(tx.Now)
	if next.Nudged == g.Nudged && next.Stage == g.Stage {
		// This is no reminder, but a call that was put off.
		tx.Class = outbox.Call
	}
	apply := tx.Apply
	if !news {
		// Downtime has put the timer off, and saving the game schedules it afresh.
		apply = tx.ApplyQuietly
	}
	saved, err := apply(g, func(match.Match) (match.Match, error) { return next, nil })
	if !news && next.Seats != g.Seats {
		// The player who is waiting is no longer away.
		tx.Redraw(saved)
	}
	return err
}
