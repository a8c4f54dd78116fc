package discord

import (
	"context"
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

// newBackoff has jitter, so that shards do not all reconnect at once. Its longest wait
// and one timed-out attempt come to under a minute.
func (a *Adapter) newBackoff() *backoff.Backoff {
	return &backoff.Backoff{First: a.timing.firstRetry, Max: 32 * a.timing.firstRetry, Jitter: true}
}

// waitToRetry sleeps for b's next wait, or longer if err asks for that. It
// reports whether ctx is still alive.
func waitToRetry(ctx context.Context, b *backoff.Backoff, err error) bool {
	d := b.Next()
	if e, ok := errors.AsType[*chat.SendError](err); ok {
		d = max(d, e.RetryAfter)
	}
	return backoff.Sleep(ctx, d)
}
