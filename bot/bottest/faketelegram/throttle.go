package faketelegram

import (
	"math"
	"time"
)

// window holds the times of the latest writes, oldest first.
type window []time.Time

const overallLimit = 30

// wait returns how long until another write leaves at most n in any span.
func (w window) wait(now time.Time, n int, span time.Duration) time.Duration {
	if len(w) < n {
		return 0
	}
	return w[len(w)-n].Add(span).Sub(now)
}

func (w *window) add(now time.Time) { *w = append((*w)[max(0, len(*w)-overallLimit):], now) }

// Usage counts the sends and edits that were held to [Options.RateLimits].
type Usage struct{ Accepted, Refused int }

// Usage returns the counts so far.
func (s *Server) Usage() Usage {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.usage
}

// throttle counts a write to r, or refuses it.
func (s *Server) throttle(r *room) *Failure {
	if !s.opts.RateLimits {
		return nil
	}
	now := s.opts.Now()
	wait := max(s.writes.wait(now, overallLimit, time.Second), r.writes.wait(now, 5, 2*time.Second))
	if r.kind != private {
		wait = max(wait, r.writes.wait(now, 20, time.Minute))
	}
	if wait > 0 {
		s.usage.Refused++
		return new(TooManyRequests(int(math.Ceil(wait.Seconds()))))
	}
	s.usage.Accepted++
	s.writes.add(now)
	r.writes.add(now)
	return nil
}
