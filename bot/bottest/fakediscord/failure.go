package fakediscord

import (
	"net/http"
	"slices"
	"time"
)

// Failure is what happens to a call in place of its usual reply.
type Failure struct {
	// Route picks the calls to fail; empty means any but [GetGateway], the probe that follows a failure.
	Route Route
	// Times is how many to fail; 0 means one.
	Times        int
	Status, Code int
	RetryAfter   time.Duration
	// Global and Shared are the scope of a 429, which is otherwise the bot's own bucket.
	Global, Shared bool
	// Body replaces the JSON, as a proxy's error page does.
	Body string
	// LoseReply carries the call out and then hangs up.
	LoseReply bool
	// Header is added to the reply. Without a Status the call itself works.
	Header http.Header
}

// Fail queues a failure.
func (s *Server) Fail(f Failure) {
	defer s.lock()()
	s.failures = append(s.failures, &f)
}

func (s *Server) nextFailure(r *Call) Failure {
	for i, f := range s.failures {
		if f.Route == "" && r.Route != GetGateway || f.Route == r.Route {
			if f.Times--; f.Times <= 0 {
				s.failures = slices.Delete(s.failures, i, i+1)
			}
			return *f
		}
	}
	for _, t := range s.troubles {
		if f, ok := t.draw(r); ok {
			return f
		}
	}
	return Failure{}
}
