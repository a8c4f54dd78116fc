package doctor

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
)

func TestTrialWaitsItsTurnButNotForEver(t *testing.T) {
	throttled := func(d time.Duration) error { return &chat.SendError{Fault: chat.Throttled, RetryAfter: d} }
	for name, c := range map[string]struct {
		reply func(ctx context.Context, elapsed time.Duration) error
		took  time.Duration
		fails bool
	}{
		"a short wait": {took: 8 * time.Second, reply: func(_ context.Context, elapsed time.Duration) error {
			if elapsed < 8*time.Second {
				return throttled(4 * time.Second)
			}
			return nil
		}},
		"a long wait":  {fails: true, reply: func(context.Context, time.Duration) error { return throttled(time.Hour) }},
		"endless ones": {fails: true, took: maxThrottle, reply: func(context.Context, time.Duration) error { return throttled(time.Second) }},
		"no answer":    {fails: true, took: time.Second, reply: func(ctx context.Context, _ time.Duration) error { <-ctx.Done(); return ctx.Err() }},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			e := trial{timeout: time.Second}.call(t.Context(), func(ctx context.Context) error { return c.reply(ctx, time.Since(began)) })
			if took := time.Since(began); (e != nil) != c.fails || took != c.took {
				t.Errorf("%s: got %v after %v", name, e, took)
			}
		})
	}
}

func TestInterruptEndsAWaitButNotACall(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	e := trial{timeout: time.Hour}.call(ctx, func(ctx context.Context) error {
		if ctx.Err() != nil {
			t.Error("the call was cut short")
		}
		return &chat.SendError{Fault: chat.Throttled, RetryAfter: time.Minute}
	})
	if e != errStopped {
		t.Errorf("got %v", e)
	}
}
