package game

import (
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// fireTimer gives a game the reminder, warning or ending that is due.
func fireTimer(tx *play.Tx, s store.Subject) error {
	g, ok := tx.Game(match.ID(s.ID))
	if !ok {
		return nil
	}
	if g.Overdue(tx.Now) && g.LastReminder < match.Flagged && !tx.IsCaughtUp(g.Platform(), g.Deadline()) {
		// A move that was made in time may be waiting.
		return jobs.AwaitEvents(g.Platform())
	}
	next, news := tx.RecheckStoppedClock(g).RunTimers(tx.Now)
	if next.LastReminder == match.Reminded && g.LastReminder != match.Reminded {
		// Nobody loses on time while their reminder cannot be sent.
		next = next.StopClock(tx.Now)
	}
	if next.LastReminder == g.LastReminder && next.Stage == g.Stage {
		// This is no reminder, but a call that was put off.
		tx.Class = outbox.Call
	}
	apply := tx.Apply
	if !news {
		// Downtime or a stopped clock has put the timer off, and saving the game schedules it afresh.
		apply = tx.ApplyQuietly
	}
	saved, err := apply(g, func(match.Match) (match.Match, error) { return next, nil })
	if !news && next.Seats != g.Seats {
		// The player who is waiting is no longer away.
		tx.Redraw(saved)
	}
	return err
}
