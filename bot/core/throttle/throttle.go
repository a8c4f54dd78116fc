// Package throttle limits how often each person may do something, and how much slow work they may have in hand.
package throttle

import (
	"cmp"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"mancalabot/bot/chat"
)

// maxPeople is how many people a throttle remembers. Whoever it forgets has been
// quiet for longest, and starts afresh.
const maxPeople = 50_000

// Throttle allows each person so many of something in a period. It is safe for concurrent use.
type Throttle struct {
	count  int
	period time.Duration

	mu     sync.Mutex
	people *simplelru.LRU[string, *allowance]
}

type allowance struct {
	*rate.Limiter
	warned time.Time
}

// New returns a throttle that, with a count of zero, allows everything.
func New(count int, period time.Duration) *Throttle {
	people, _ := simplelru.NewLRU[string, *allowance](maxPeople, nil) // only a bad size fails
	return &Throttle{count: count, period: period, people: people}
}

// Sender returns whom an event counts against: its chat, if nobody is known to have sent it.
func Sender(ev chat.Event) string { return cmp.Or(string(ev.From.ID), string(ev.Chat)) }

// Count returns how many are allowed in a period.
func (t *Throttle) Count() int { return t.count }

// Allow spends one of the sender's allowance. If none is left it reports, once a
// period, that a warning is due: answering a flood would be a flood.
func (t *Throttle) Allow(ev chat.Event, now time.Time) (ok, warn bool) {
	if t.count <= 0 {
		return true, false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	who := Sender(ev)
	a, known := t.people.Get(who)
	if !known {
		a = &allowance{Limiter: rate.NewLimiter(rate.Limit(float64(t.count)/t.period.Seconds()), t.count)}
		t.people.Add(who, a)
	}
	if a.AllowN(now, 1) {
		return true, false
	}
	if warn = now.Sub(a.warned) >= t.period; warn {
		a.warned = now
	}
	return false, warn
}

// Spent reports whether the sender has no allowance left, and uses none.
func (t *Throttle) Spent(ev chat.Event, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	a, known := t.people.Get(string(ev.From.ID))
	return known && a.TokensAt(now) < 1
}
