package bot

import (
	"context"
	"sync"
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
	// beatEvery is how much running time a crash can make look like downtime.
	beatEvery = time.Minute
)

func (b *Bot) runTimers(ctx context.Context) {
	for {
		wait := tick
		if !b.beat(true) || !b.fireTimers(ctx) {
			wait = timerRetry
		}
		for _, id := range b.unanswered() {
			b.answerSoon(id)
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
	var r *request
	err := b.store.Update(func(tx *store.Tx) error {
		r = b.newRequest(chat.Event{})
		r.tx, r.now = tx, now
		for _, id := range ids {
			g, _ := tx.Game(id)
			var news bool
			if g.Match, news = g.Wake(now); news {
				r.announce(g)
			} else {
				// Downtime has put its timer off, which the index must learn.
				tx.Save(g)
			}
		}
		return nil
	})
	if err == nil {
		b.outbox.Wake(r.elsewhere...)
	}
	return err
}

// pulse tells the store that the bot is running, so that time when it was not is
// charged to nobody.
type pulse struct {
	mu   sync.Mutex
	last time.Time
}

// beat records the pulse, at most once in beatEvery. Where it is called
// regularly, a long gap means that the machine slept or the disk took no moves.
func (b *Bot) beat(regular bool) (ok bool) {
	b.pulse.mu.Lock()
	defer b.pulse.mu.Unlock()
	now := b.now()
	gap := now.Sub(b.pulse.last)
	if gap.Abs() < beatEvery {
		return true
	}
	if err := b.store.Update(func(tx *store.Tx) error { tx.Beat(now, regular && gap > 3*beatEvery); return nil }); err != nil {
		b.log.Error("pulse not stored", "err", err)
		return false
	}
	b.pulse.last = now
	return true
}
