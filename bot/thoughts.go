package bot

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"mancalabot/engine/match"
)

// maxThinking bounds the games that are thought about at once. The rest wait in the store.
const maxThinking = 1000

// thoughts keeps track of the games in which the computer is at work, or has failed.
type thoughts struct {
	mu    sync.Mutex
	games map[match.ID]int
	rests map[match.ID]rest
	// running is Run's context, and nil outside Run.
	running context.Context
	// idle is signalled whenever a game leaves games.
	idle sync.Cond
}

// rest keeps a bad disk or a damaged game from costing a search and a line of log every tick.
type rest struct {
	length time.Duration
	until  time.Time
}

func newThoughts() *thoughts {
	t := &thoughts{games: map[match.ID]int{}, rests: map[match.ID]rest{}}
	t.idle.L = &t.mu
	return t
}

func (t *thoughts) runUnder(ctx context.Context) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running = ctx
}

func (t *thoughts) stop() {
	t.mu.Lock()
	t.running = nil
	t.mu.Unlock()
	t.await()
}

// start thinks about a game in the background, and reports whether there was room to.
func (t *thoughts) start(id match.ID, think func(context.Context)) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	ctx := t.running
	if ctx == nil || len(t.games) >= maxThinking {
		return false
	}
	t.games[id]++
	go func() {
		defer t.count(id, -1)
		think(ctx)
	}()
	return true
}

func (t *thoughts) count(id match.ID, change int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.games[id] += change; t.games[id] == 0 {
		delete(t.games, id)
		t.idle.Broadcast()
	}
}

// await returns once the computer has nothing in hand.
func (t *thoughts) await() { t.awaitUntil(func() bool { return len(t.games) == 0 }) }

func (t *thoughts) awaitGame(id match.ID) { t.awaitUntil(func() bool { return t.games[id] == 0 }) }

func (t *thoughts) awaitUntil(done func() bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for !done() {
		t.idle.Wait()
	}
}

// rest puts a game aside after a failure, for twice as long as the last time, and returns how long.
func (t *thoughts) rest(id match.ID, now time.Time) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	length := min(max(tick, 2*t.rests[id].length), timerRetry)
	t.rests[id] = rest{length, now.Add(length)}
	return length
}

// neglected narrows the games that await the computer to those neither in hand nor resting.
func (t *thoughts) neglected(waiting []match.ID, now time.Time) []match.ID {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.rests, func(id match.ID, _ rest) bool { return !slices.Contains(waiting, id) })
	return slices.DeleteFunc(waiting, func(id match.ID) bool { return t.games[id] > 0 || now.Before(t.rests[id].until) })
}
