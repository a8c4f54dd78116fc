package discord

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"mancalabot/bot/chat"
)

// backoff doubles its wait, up to 128 times the first.
type backoff struct {
	first    time.Duration
	failures int
}

// wait sleeps after the failure err, and reports whether ctx is still alive.
func (b *backoff) wait(ctx context.Context, err error) bool {
	d := b.first << min(b.failures, 7)
	b.failures++
	d -= rand.N(d / 2) // so that shards do not return in step
	if e, ok := errors.AsType[*chat.SendError](err); ok {
		d = max(d, e.RetryAfter)
	}
	return sleep(ctx, d)
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
