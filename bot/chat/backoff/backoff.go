// Package backoff spaces out the attempts at something that keeps failing.
package backoff

import (
	"context"
	"math/rand/v2"
	"time"
)

// Backoff doubles a wait from First up to Max. It is not safe for concurrent use.
type Backoff struct {
	First, Max time.Duration
	// Jitter shortens each wait by up to half, so that those who failed together do not return together.
	Jitter bool

	last time.Duration
}

// Next returns how long to wait after another failure.
func (b *Backoff) Next() time.Duration {
	b.last = min(max(2*b.last, b.First), b.Max)
	if b.Jitter && b.last > 1 {
		return b.last - rand.N(b.last/2)
	}
	return b.last
}

// Failing reports whether there has been a failure since the last [Backoff.Reset].
func (b *Backoff) Failing() bool { return b.last > 0 }

// Reset starts again from First, after a success.
func (b *Backoff) Reset() { b.last = 0 }

// Sleep waits for d, and reports whether ctx is still alive.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
