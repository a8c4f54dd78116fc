package computer

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"mancalabot/bot/chat/backoff"
	"mancalabot/engine/match"
)

const (
	// maxPending bounds the turns played at once. The rest wait in the store.
	maxPending = 1000
	// These keep a bad disk or a damaged game from costing a search and a line of log every second.
	firstRetry = time.Second
	maxRetry   = time.Minute
)

// pendingTurns keeps track of the games in which the computer is at work, or has failed.
type pendingTurns struct {
	mu      sync.Mutex
	turns   map[match.ID]*turn
	retries map[match.ID]*retry
	// running is nil while no turn may start in the background.
	running    context.Context
	background sync.WaitGroup
}

// turn is the work on one game. Its channel is closed when the last worker leaves.
type turn struct {
	workers int
	done    chan struct{}
}

type retry struct {
	backoff.Backoff
	at time.Time
}

func newPendingTurns() *pendingTurns {
	return &pendingTurns{turns: map[match.ID]*turn{}, retries: map[match.ID]*retry{}}
}

func (p *pendingTurns) runUnder(ctx context.Context) (stop func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = ctx
	return func() {
		p.mu.Lock()
		p.running = nil
		p.mu.Unlock()
		p.background.Wait()
	}
}

// start plays a turn in the background, and reports whether there was room to.
func (p *pendingTurns) start(id match.ID, play func(context.Context)) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	ctx := p.running
	if ctx == nil || len(p.turns) >= maxPending {
		return false
	}
	done := p.addLocked(id)
	p.background.Go(func() {
		defer done()
		play(ctx)
	})
	return true
}

// add marks a game as being worked on, until done is called.
func (p *pendingTurns) add(id match.ID) (done func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.addLocked(id)
}

func (p *pendingTurns) addLocked(id match.ID) (done func()) {
	t := p.turns[id]
	if t == nil {
		t = &turn{done: make(chan struct{})}
		p.turns[id] = t
	}
	t.workers++
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if t.workers--; t.workers == 0 {
			delete(p.turns, id)
			close(t.done)
		}
	}
}

// wait returns once nobody works on a game, or ctx ends.
func (p *pendingTurns) wait(ctx context.Context, id match.ID) {
	p.mu.Lock()
	t := p.turns[id]
	p.mu.Unlock()
	if t != nil {
		select {
		case <-t.done:
		case <-ctx.Done():
		}
	}
}

// waitAll waits for each game that is being worked on now.
func (p *pendingTurns) waitAll(ctx context.Context) {
	p.mu.Lock()
	ids := slices.Collect(maps.Keys(p.turns))
	p.mu.Unlock()
	for _, id := range ids {
		p.wait(ctx, id)
	}
}

// backOff puts a game aside after a failure, and returns for how long.
func (p *pendingTurns) backOff(id match.ID, now time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.retries[id] == nil {
		p.retries[id] = &retry{Backoff: backoff.Backoff{First: firstRetry, Max: maxRetry}}
	}
	wait := p.retries[id].Next()
	p.retries[id].at = now.Add(wait)
	return wait
}

// startable narrows the games that await the computer to those neither being worked on nor backing off.
func (p *pendingTurns) startable(waiting []match.ID, now time.Time) []match.ID {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.retries, func(id match.ID, _ *retry) bool { return !slices.Contains(waiting, id) })
	return slices.DeleteFunc(waiting, func(id match.ID) bool {
		return p.turns[id] != nil || p.retries[id] != nil && now.Before(p.retries[id].at)
	})
}
