package bot

import (
	"cmp"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// These are well above real use. docs/operating.md states them.
const (
	maxMessage    = 1000 // characters
	maxRunning    = 100  // games a person
	maxChallenges = 20   // open at once, a person
	maxGuesses    = 10   // wrong invitation codes an hour, a person
	// maxThrottled is how many people a throttle remembers. Whoever it forgets
	// has been quiet for longest, and starts afresh.
	maxThrottled = 50_000
)

// throttle allows each person so many of something in a period.
type throttle struct {
	count  int
	period time.Duration

	mu     sync.Mutex
	people *simplelru.LRU[string, *allowance]
}

type allowance struct {
	*rate.Limiter
	warned time.Time
}

// newThrottle returns a throttle that, with a count of zero, allows everything.
func newThrottle(count int, period time.Duration) *throttle {
	people, _ := simplelru.NewLRU[string, *allowance](maxThrottled, nil) // only a bad size fails
	return &throttle{count: count, period: period, people: people}
}

// allow spends one of the sender's allowance. If none is left it reports, once a
// period, that a warning is due: answering a flood would be a flood.
func (t *throttle) allow(ev chat.Event, now time.Time) (ok, warn bool) {
	if t.count <= 0 {
		return true, false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	who := cmp.Or(string(ev.From.ID), string(ev.Chat))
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

// spent reports whether the sender has no allowance left, and uses none.
func (t *throttle) spent(ev chat.Event, now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	a, known := t.people.Get(string(ev.From.ID))
	return known && a.TokensAt(now) < 1
}

// limited replaces the action of an event that is over a limit.
func (b *Bot) limited(ev chat.Event, act action) (action, bool) {
	if ev.Kind != chat.Said && ev.Kind != chat.Pressed {
		return act, true
	}
	refuse := func(key render.Key, limit int) action {
		return action{reads: true, run: func(r *request) error { return r.refuse(key, render.Number("Limit", limit)) }}
	}
	if ok, warn := b.commands.allow(ev, b.now()); !ok {
		b.counts.limited.Add(1)
		// A private answer crowds nobody, and the platform waits for one.
		return refuse("limit.commands", b.commands.count), warn || ev.Kind == chat.Pressed || ev.Via != nil
	}
	if utf8.RuneCountInString(ev.Text) > maxMessage {
		return refuse("limit.message", maxMessage), true
	}
	return act, true
}

// roomToChallenge refuses a challenge from somebody who has too much going on.
func (r *request) roomToChallenge(games []store.Game) error {
	if len(keep(games, r.challenging)) >= maxChallenges {
		return r.refuse("limit.challenges", render.Number("Limit", maxChallenges))
	}
	return r.roomToPlay(games)
}

// roomToPlay refuses another game to somebody who has too many. Challenges that
// others have sent do not count, or anyone could use up a rival's allowance.
func (r *request) roomToPlay(games []store.Game) error {
	own := func(g store.Game) bool { return g.Stage == match.Playing || r.challenging(g) }
	if len(keep(games, own)) >= maxRunning {
		return r.refuse("limit.games", render.Number("Limit", maxRunning))
	}
	return nil
}
