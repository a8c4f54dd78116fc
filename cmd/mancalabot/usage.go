package main

import (
	"context"
	"hash/maphash"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/prometheus/client_golang/prometheus"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// usageMetrics counts people, chats and games. It holds no id.
type usageMetrics struct {
	people, chats   map[chat.Platform]*activeSet
	begun, finished *prometheus.CounterVec
}

func newUsageMetrics(now func() time.Time) *usageMetrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Namespace: "mancalabot", Name: name, Help: help}, labels)
	}
	u := &usageMetrics{
		people: map[chat.Platform]*activeSet{}, chats: map[chat.Platform]*activeSet{},
		begun:    counter("games_begun_total", "Games begun.", "game", "kind"),
		finished: counter("games_finished_total", "Games that had begun, and have ended.", "game", "kind", "ending"),
	}
	for _, p := range chat.Platforms {
		u.people[p], u.chats[p] = newActiveSet(now), newActiveSet(now)
	}
	return u
}

func (u *usageMetrics) countGame(m match.Match, ends bool) {
	game, kind := m.Game.Ruleset().Name(), "friends"
	switch {
	case m.HasComputer():
		kind = "computer"
	case m.Tournament != 0:
		kind = "tournament"
	case m.FromSeek:
		kind = "strangers"
	}
	if ends {
		u.finished.WithLabelValues(game, kind, string(m.Ending)).Inc()
	} else {
		u.begun.WithLabelValues(game, kind).Inc()
	}
}

// watch returns a handler that notes who speaks to the bot or presses its buttons, and where.
func (u *usageMetrics) watch(h chat.Handler) chat.Handler { return watched{h, u} }

type watched struct {
	chat.Handler
	usage *usageMetrics
}

func (w watched) Handle(ctx context.Context, ev chat.Event) (chat.Answer, error) {
	if on := ev.Chat.Platform(); ev.Kind == chat.PressEvent || ev.Kind == chat.MessageEvent {
		w.usage.chats[on].add(string(ev.Chat))
		if ev.From.Kind == chat.Person {
			w.usage.people[on].add(string(ev.From.ID))
		}
	}
	return w.Handler.Handle(ctx, ev)
}

// docs/operating.md states these.
const (
	activeFor = 24 * time.Hour
	maxActive = 50_000
)

// activeSet counts the ids that have been seen lately, by their hashes. It is safe for concurrent use.
type activeSet struct {
	now  func() time.Time
	seed maphash.Seed

	mu   sync.Mutex
	seen *simplelru.LRU[uint64, time.Time]
}

func newActiveSet(now func() time.Time) *activeSet {
	seen, _ := simplelru.NewLRU[uint64, time.Time](maxActive, nil) // only a bad size fails
	return &activeSet{now: now, seed: maphash.MakeSeed(), seen: seen}
}

func (s *activeSet) add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropIdle()
	s.seen.Add(maphash.String(s.seed, id), s.now())
}

func (s *activeSet) count() float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dropIdle()
	return float64(s.seen.Len())
}

func (s *activeSet) dropIdle() {
	for _, at, ok := s.seen.GetOldest(); ok && s.now().Sub(at) > activeFor; _, at, ok = s.seen.GetOldest() {
		s.seen.RemoveOldest()
	}
}
