package telegram

import (
	"context"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat/backoff"
)

const (
	firstWait     = 250 * time.Millisecond
	maxOutageWait = 30 * time.Second
	// maxHandlerWait is short because no later update can be confirmed while an event fails.
	maxHandlerWait = 2 * time.Second
)

func newBackoff(limit time.Duration) *backoff.Backoff {
	return &backoff.Backoff{First: firstWait, Max: limit}
}

// logOutageAndWait tells the operator why no updates are arriving, and waits.
func (a *Adapter) logOutageAndWait(ctx context.Context, wait *backoff.Backoff, err error) {
	d := max(wait.Next(), retryAfter(err))
	switch {
	case errorCode(err) != 409:
		a.log.Warn("cannot reach Telegram", "err", err, "retry_in", d)
	case errorContains(err, "webhook"):
		a.log.Error("this bot has a webhook, so it cannot poll: remove it with the Bot API's deleteWebhook", "retry_in", d)
	default:
		a.log.Error("another process is polling with this token: stop it, or give each its own bot", "retry_in", d)
	}
	a.sleep(ctx, d)
}

// callWithRetry makes a call that is safe to repeat, trying again after temporary
// failures for as long as the deadline allows.
func (a *Adapter) callWithRetry(ctx context.Context, deadline time.Time, method string, params tgbotapi.Params) error {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	for wait := newBackoff(maxOutageWait); ; {
		err := a.api.call(ctx, method, params, nil)
		if err == nil {
			return nil
		}
		d := max(wait.Next(), retryAfter(err))
		if !retryable(err) || ctx.Err() != nil || d > time.Until(deadline) {
			return err
		}
		a.sleep(ctx, d)
	}
}
