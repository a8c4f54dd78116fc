package privacy

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Forgetter does what the transaction of /forget has left undone. It is safe for concurrent use.
type Forgetter struct {
	Games  *play.Games
	Outbox *outbox.Outbox
}

// Finish returns once no record names anybody who has sent /forget, or only damaged ones do. People take
// turns, so that a long history delays no other, and there is a pause after each batch.
func (f Forgetter) Finish(ctx context.Context) error {
	for {
		var waiting []match.Player
		if err := f.Games.Store.View(func(tx *store.Tx) error { waiting = tx.BeingForgotten(); return nil }); err != nil {
			return err
		}
		var failures error
		advanced := false
		for _, who := range waiting {
			start := time.Now()
			ok, err := f.step(who)
			advanced, failures = advanced || ok, errors.Join(failures, err)
			if !backoff.Sleep(ctx, time.Since(start)/4) {
				return ctx.Err()
			}
		}
		if !advanced {
			return failures
		}
	}
}

// step commits one batch, and reports whether there was anything to do.
func (f Forgetter) step(who match.Player) (advanced bool, err error) {
	var edits []outbox.Reply
	effects, err := f.Games.Update(play.Origin{Class: outbox.Call}, func(tx *play.Tx) (err error) {
		if edits, advanced = nil, true; tx.IsLeaving(who) {
			edits, err = leave(tx, who)
		} else {
			advanced = tx.ContinueForgetting(who)
		}
		return err
	})
	if err != nil {
		return false, err
	}
	f.Outbox.Request(effects.Shows...)
	f.Outbox.Post(edits...)
	return advanced, nil
}
