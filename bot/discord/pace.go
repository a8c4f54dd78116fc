package discord

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"mancalabot/bot/chat"
)

// A second holds at most a burst and a second's refill: under Discord's 50.
const (
	callsPerSecond = 40
	callBurst      = 9
)

// remembered bounds each of the adapter's caches.
const remembered = 10_000

func newCache[V any]() *lru.Cache[string, V] {
	cache, _ := lru.New[string, V](remembered) // fails only for a size below one
	return cache
}

// pacer says when a call would break a rate limit. It never sleeps.
type pacer struct {
	now     func() time.Time
	mu      sync.Mutex
	overall *rate.Limiter
	halted  time.Time                     // the end of a global 429
	spent   *lru.Cache[string, time.Time] // when each empty bucket refills
}

func newPacer(now func() time.Time) *pacer {
	return &pacer{now: now, overall: rate.NewLimiter(callsPerSecond, callBurst), spent: newCache[time.Time]()}
}

// take books a call, or else returns how long to wait.
func (p *pacer) take(bucket string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	refill, _ := p.spent.Get(bucket)
	if wait := max(refill.Sub(now), p.halted.Sub(now)); wait > 0 {
		return wait
	}
	if !p.overall.AllowN(now, 1) {
		return time.Second / callsPerSecond
	}
	return 0
}

// observe learns from a reply. The refusal may be nil.
func (p *pacer) observe(bucket string, header http.Header, r *refusal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The limit on editing old messages does not bind the bucket's new ones.
	limited := r != nil && r.status == http.StatusTooManyRequests && r.code != codeOldEditLimit
	switch {
	case limited && r.global:
		p.halted = p.now().Add(r.retryAfter)
	case limited:
		p.spent.Add(bucket, p.now().Add(r.retryAfter))
	case header.Get("X-RateLimit-Remaining") == "0":
		p.spent.Add(bucket, p.now().Add(seconds(header.Get("X-RateLimit-Reset-After"))))
	}
}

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
