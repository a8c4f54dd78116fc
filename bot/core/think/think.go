// Package think shares a few searchers among everyone who wants one. Work is
// served in the order that it came, with one place in the queue for each person,
// and is cut short when others are waiting, so that all are answered in time.
package think

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"sync/atomic"
	"time"

	"mancalabot/bot/core/throttle"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

const (
	// maxSearchers bounds the memory that searches take on a host with many cores.
	maxSearchers = 4
	// For pauseAfterEvent after an event, searches pause between their slices of work.
	pauseAfterEvent = 25 * time.Millisecond
	pause           = time.Millisecond
)

// Pool is safe for concurrent use.
type Pool struct {
	// searchers holds nil for one that has yet to be needed.
	searchers  chan *search.Searcher
	waiting    atomic.Int64
	pauseUntil atomic.Int64
	// tables is nil unless searches use ending tables.
	tables *search.Tables
	shares throttle.Shares[match.PlayerID]
}

// New returns a pool that keeps at most size cores busy.
func New(size int) *Pool {
	size = min(size, maxSearchers)
	p := &Pool{searchers: make(chan *search.Searcher, size)}
	for range size {
		p.searchers <- nil
	}
	return p
}

// UseTables gives searches so many bytes of ending tables, which one more goroutine builds as
// they are wanted. It must be called before the first job.
func (p *Pool) UseTables(bytes int, log *slog.Logger) {
	p.tables = search.NewTables(bytes, func() { p.giveWay(true) })
	p.tables.Built = func(rules engine.Ruleset, waiting int) {
		log.Info("ending table built", "game", rules.String(), "waiting", waiting)
	}
}

// HasTables reports whether UseTables was called.
func (p *Pool) HasTables() bool { return p.tables != nil }

// Close stops the building of tables, and waits for that. Jobs can still be done.
func (p *Pool) Close() {
	if p.tables != nil {
		p.tables.Close()
	}
}

// SlowDown slows every search for a moment, so that an event and its board go first.
func (p *Pool) SlowDown() { p.pauseUntil.Store(time.Now().Add(pauseAfterEvent).UnixNano()) }

// Job is a search. It must stop when its context ends.
type Job func(context.Context, *search.Searcher) error

// Do runs job for who, and aims to have it finished within timeout. Besides
// the job's, its only error is that of ctx.
func (p *Pool) Do(ctx context.Context, who match.PlayerID, timeout time.Duration, job Job) error {
	due := time.Now().Add(timeout)
	p.waiting.Add(1)
	defer p.waiting.Add(-1)

	var err error
	p.shares.Queue(ctx, who, func() { err = p.run(ctx, due, job) })
	return cmp.Or(err, ctx.Err())
}

// run waits for a searcher, and gives job its part of the time that is left. The part shrinks as others arrive.
func (p *Pool) run(ctx context.Context, due time.Time, job Job) error {
	var s *search.Searcher
	select {
	case s = <-p.searchers:
		defer func() { p.searchers <- s }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if s == nil {
		s = search.New(search.PlayingMegabytes)
		s.Tables = p.tables
	}
	turn, stop := context.WithCancel(ctx)
	defer stop()
	began := time.Now()
	s.Yield = func() {
		sharing := max(1, p.waiting.Load()/int64(cap(p.searchers)))
		if time.Since(began) >= due.Sub(began)/time.Duration(sharing) {
			stop()
		}
		p.giveWay(turn.Err() == nil)
	}
	return job(turn, s)
}

// giveWay lets other work run between two slices of slow work.
func (p *Pool) giveWay(mayPause bool) {
	// Merely yielding is not enough: the scheduler polls the network only when it has nothing to run.
	if mayPause && time.Now().UnixNano() < p.pauseUntil.Load() {
		time.Sleep(pause)
	} else {
		runtime.Gosched()
	}
}
