package discord

import (
	"net/http"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// A second holds at most a burst and a second's refill: under Discord's 50.
const (
	callsPerSecond = 40
	callBurst      = 9
)

// pacer says when a call would break a rate limit. It never sleeps.
type pacer struct {
	now          func() time.Time
	mu           sync.Mutex
	overall      *rate.Limiter
	blockedUntil time.Time                     // the end of a global 429
	refillAt     *lru.Cache[string, time.Time] // when each empty bucket refills
}

func newPacer(now func() time.Time) *pacer {
	return &pacer{now: now, overall: rate.NewLimiter(callsPerSecond, callBurst), refillAt: newCache[time.Time]()}
}

// reserve counts a call and returns 0, or else returns how long to wait.
func (p *pacer) reserve(bucket string) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	refill, _ := p.refillAt.Get(bucket)
	if wait := max(refill.Sub(now), p.blockedUntil.Sub(now)); wait > 0 {
		return wait
	}
	if !p.overall.AllowN(now, 1) {
		return time.Second / callsPerSecond
	}
	return 0
}

// observe records the limits that a reply states. The refusal may be nil.
func (p *pacer) observe(bucket string, header http.Header, r *refusal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The limit on editing old messages does not bind the bucket's new ones.
	limited := r != nil && r.status == http.StatusTooManyRequests && r.code != codeOldEditLimit
	switch {
	case limited && r.global:
		p.blockedUntil = p.now().Add(r.retryAfter)
	case limited:
		p.refillAt.Add(bucket, p.now().Add(r.retryAfter))
	case header.Get("X-RateLimit-Remaining") == "0":
		p.refillAt.Add(bucket, p.now().Add(seconds(header.Get("X-RateLimit-Reset-After"))))
	}
}
