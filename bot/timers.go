package bot

import (
	"context"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

const (
	// tick is how often the index of timers is looked at. A look is one seek.
	tick = time.Second
	// timerBatch is how many games one transaction wakes.
	timerBatch = 64
	// timerRetry spaces out the attempts while the store is failing.
	timerRetry = time.Minute
)

func (b *Bot) runTimers(ctx context.Context) {
	for {
		wait := tick
		if !b.fireTimers(ctx) {
			wait = timerRetry
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// fireTimers wakes every game that is due, and reports whether all went well.
func (b *Bot) fireTimers(ctx context.Context) bool {
	now := b.now()
	for ctx.Err() == nil {
		var due []match.ID
		err := b.store.View(func(tx *store.Tx) error {
			due = tx.Due(now, timerBatch)
			return nil
		})
		if err == nil && len(due) == 0 {
			break
		}
		if err == nil {
			err = b.wake(now, due...)
		}
		if err != nil {
			b.log.Error("timers failed", "err", err)
			// One damaged game must not silence the others.
			for _, id := range due {
				_ = b.wake(now, id)
			}
			return false
		}
	}
	return true
}

func (b *Bot) wake(now time.Time, ids ...match.ID) error {
	var touched []chat.ID
	err := b.store.Update(func(tx *store.Tx) error {
		touched = nil
		for _, id := range ids {
			g, _ := tx.Game(id)
			var call bool
			if g.Match, call = g.Wake(now); !call {
				continue
			}
			tx.Save(g)
			for _, board := range g.Boards {
				tx.Queue(board.Chat, id, store.Call)
				touched = append(touched, board.Chat)
			}
		}
		return nil
	})
	if err == nil {
		b.outbox.Wake(touched...)
	}
	return err
}
