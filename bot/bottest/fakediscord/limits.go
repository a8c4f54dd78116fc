package fakediscord

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
	"strconv"
	"time"
)

// GlobalLimit is how many calls a bot may make in any second. Those on an interaction's token are exempt.
const GlobalLimit = 50

// limit is so many calls in a window that the first of them opens.
type limit struct {
	calls  int
	window time.Duration
}

// routeLimits hold for each channel or token. Discord publishes no figures for
// them, so these are assumptions, which a bot may learn only from the headers.
var routeLimits = map[Route]limit{
	CreateDM:       {5, time.Second},
	CreateMessage:  {5, 5 * time.Second},
	EditMessage:    {5, 5 * time.Second},
	DeleteMessage:  {5, time.Second},
	CreateThread:   {50, 5 * time.Minute},
	FollowUp:       {5, 2 * time.Second},
	EditOriginal:   {5, 2 * time.Second},
	EditFollowUp:   {5, 2 * time.Second},
	DeleteOriginal: {5, 2 * time.Second},
	DeleteFollowUp: {5, 2 * time.Second},
}

// bucketKey is a route, and the channel or token that a call on it names.
type bucketKey struct {
	route Route
	major string
}

// globalKey stands for every route that needs the bot's token.
var globalKey bucketKey

func bucketOf(route Route, r *http.Request) bucketKey {
	return bucketKey{route, cmp.Or(r.PathValue("channel_id"), r.PathValue("guild_id"), r.PathValue("webhook_token"), r.PathValue("interaction_token"))}
}

type bucket struct {
	used    int
	resetAt time.Time
}

// block is the wait that a 429 asked for.
type block struct {
	from, until time.Time
	shared      bool
}

type limiter struct {
	recent  []time.Time // the last GlobalLimit calls
	buckets map[bucketKey]bucket
	blocks  map[bucketKey]block
}

// EnforceLimits makes the server state its rate limits in headers, and answer 429
// beyond them or during the wait that an earlier 429 asked for.
func (s *Server) EnforceLimits() {
	defer s.lock()()
	s.limiter = &limiter{buckets: map[bucketKey]bucket{}, blocks: map[bucketKey]block{}}
}

// blocked returns the 429 for a call during a wait, and when that wait was first asked for.
func (l *limiter) blocked(key bucketKey, now time.Time) (f Failure, since time.Time) {
	if b := l.blocks[globalKey]; endpoints[key.route].needsBot && now.Before(b.until) {
		return Failure{Status: http.StatusTooManyRequests, RetryAfter: b.until.Sub(now), Global: true}, b.from
	}
	if b := l.blocks[key]; now.Before(b.until) {
		return Failure{Status: http.StatusTooManyRequests, RetryAfter: b.until.Sub(now), Shared: b.shared}, b.from
	}
	return Failure{}, now
}

// count spends a call, or returns the 429 that refuses it.
func (l *limiter) count(key bucketKey, now time.Time, h http.Header) Failure {
	if endpoints[key.route].needsBot {
		if len(l.recent) == GlobalLimit {
			if wait := l.recent[0].Add(time.Second).Sub(now); wait > 0 {
				return Failure{Status: http.StatusTooManyRequests, RetryAfter: wait, Global: true}
			}
			l.recent = l.recent[1:]
		}
		l.recent = append(l.recent, now)
	}
	limit, ok := routeLimits[key.route]
	if !ok {
		return Failure{}
	}
	b := l.buckets[key]
	if !now.Before(b.resetAt) {
		b = bucket{resetAt: now.Add(limit.window)}
	}
	b.used++
	l.buckets[key] = b
	h.Set("X-RateLimit-Bucket", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(key.route))))
	h.Set("X-RateLimit-Limit", strconv.Itoa(limit.calls))
	h.Set("X-RateLimit-Remaining", strconv.Itoa(max(0, limit.calls-b.used)))
	h.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(b.resetAt.UnixMilli())/1000))
	h.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", inSeconds(b.resetAt.Sub(now))))
	if b.used > limit.calls {
		return Failure{Status: http.StatusTooManyRequests, RetryAfter: b.resetAt.Sub(now)}
	}
	return Failure{}
}

// inSeconds rounds up to the millisecond.
func inSeconds(d time.Duration) float64 {
	return (d + time.Millisecond - 1).Truncate(time.Millisecond).Seconds()
}

// failureFor decides what, if anything, happens to a call in place of its usual reply.
func (s *Server) failureFor(key bucketKey, record *Call, h http.Header) Failure {
	l, now := s.limiter, record.At
	if l == nil {
		return s.nextFailure(record)
	}
	f, since := l.blocked(key, now)
	if f.Status != 0 {
		// A call that was on its way when the 429 left is not the bot's fault.
		record.Early = now.Sub(since) > s.latency
		return f
	}
	if f = l.count(key, now, h); f.Status == 0 {
		f = s.nextFailure(record)
	} else {
		record.OverLimit = true
	}
	if f.Status == http.StatusTooManyRequests {
		if f.Global {
			key = globalKey
		}
		l.blocks[key] = block{now, now.Add(f.RetryAfter), f.Shared}
	}
	return f
}
