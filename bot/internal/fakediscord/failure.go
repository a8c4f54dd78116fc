package fakediscord

import (
	"net/http"
	"slices"
	"time"
)

// Failure is what happens to a call in place of its usual reply.
type Failure struct {
	// Route picks the calls to fail; empty means any.
	Route Route
	// Times is how many to fail; 0 means one.
	Times        int
	Status, Code int
	RetryAfter   time.Duration
	Global       bool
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

func (s *Server) nextFailure(route Route) Failure {
	for i, f := range s.failures {
		if f.Route == "" || f.Route == route {
			if f.Times--; f.Times <= 0 {
				s.failures = slices.Delete(s.failures, i, i+1)
			}
			return *f
		}
	}
	return Failure{}
}
