package fakediscord

import (
	"math/rand/v2"
	"net/http"
	"time"
)

// Trouble is a share of calls that fail by lot.
type Trouble struct {
	Seed uint64
	// In confines it to one channel's calls, by any route.
	In *Channel
	// Limited is the share that get a 429 of any scope, with a wait of up to 2 s.
	Limited float64
	// Failed is the share that get a 5xx and do nothing.
	Failed float64
	// Lost is the share of the bot's own calls that work, and whose reply is lost.
	Lost float64
}

type trouble struct {
	Trouble
	random *rand.Rand
}

// SetTrouble replaces the server's troubles; with none it is healthy again.
func (s *Server) SetTrouble(all ...Trouble) {
	defer s.lock()()
	s.troubles = nil
	for _, t := range all {
		s.troubles = append(s.troubles, trouble{t, rand.New(rand.NewPCG(t.Seed, 0))})
	}
}

func (t trouble) draw(r *Call) (Failure, bool) {
	if t.In != nil && t.In.ID != r.Channel {
		return Failure{}, false
	}
	own := endpoints[r.Route].needsBot
	switch lot := t.random.Float64(); {
	case lot < t.Limited:
		scope := t.random.IntN(10)
		wait := time.Duration(1+t.random.IntN(2000)) * time.Millisecond
		return Failure{Status: http.StatusTooManyRequests, RetryAfter: wait, Global: scope == 0 && own && t.In == nil, Shared: scope >= 5}, true
	case lot < t.Limited+t.Failed:
		return Failure{Status: [...]int{500, 502, 503, 504}[t.random.IntN(4)], Body: "<html>upstream error</html>"}, true
	case lot < t.Limited+t.Failed+t.Lost && own:
		return Failure{LoseReply: true}, true
	}
	return Failure{}, false
}
