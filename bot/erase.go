package bot

import (
	"context"
	"errors"
	"time"
)

// eraseEvery is the least time between sweeps of the file, however often people send /forget.
const eraseEvery = 5 * time.Second

// eraseBytes removes what is left of forgotten people once no record names them.
func (b *Bot) eraseBytes(ctx context.Context) error {
	return errors.Join(b.games.Store.ExpireCopies(b.games.Now()), b.games.Store.Sweep(ctx))
}

// keepErasing runs work now, and again after each pause or signal, until ctx ends.
func (b *Bot) keepErasing(ctx context.Context, signal <-chan struct{}, work func(context.Context) error) {
	for ctx.Err() == nil {
		pause := eraseEvery
		if !b.erase(ctx, work) {
			pause = failingTick
		}
		select {
		case <-ctx.Done():
		case <-signal:
		case <-time.After(pause):
		}
	}
}

func (b *Bot) erase(ctx context.Context, work func(context.Context) error) (ok bool) {
	err := work(ctx)
	if err != nil && ctx.Err() == nil {
		b.log.Error("an erasure is unfinished, and will be tried again", "err", err)
	}
	return err == nil
}
