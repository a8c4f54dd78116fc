// Package jobs does the work that the store has scheduled, such as games' timers.
// A job that has run is removed, and one that fails is tried again without
// holding up the others.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/store"
)

const (
	// batchSize is how many jobs share a transaction.
	batchSize  = 64
	firstRetry = time.Second
	maxRetry   = time.Minute
)

// Func does a job for its subject. To run again it schedules itself.
type Func func(*play.Tx, store.Subject) error

// Planner is a job with slow work. It reads what it needs from a snapshot, and returns that
// work, which runs outside any transaction and returns the rest. The store may have changed meanwhile.
type Planner func(*play.Tx, store.Subject) (work func() Func)

// Runner runs jobs. It is safe for concurrent use.
type Runner struct {
	Games   *play.Games
	Jobs    map[store.JobName]Func
	Planned map[store.JobName]Planner
	// Request is told of the boards that jobs have queued.
	Request func(...outbox.Request)
	Log     *slog.Logger

	mu      sync.Mutex
	retries map[store.Job]*retry
}

// AwaitEvents is the error of a job that must first have a platform's waiting events handled. It stays due.
type AwaitEvents chat.Platform

func (p AwaitEvents) Error() string { return "awaiting the events of " + string(p) }

// pass is one run through the jobs that are due.
type pass struct {
	*Runner
	now      time.Time
	caughtUp play.CaughtUp
	awaiting map[store.Job]chat.Platform
}

// retry is when a job that could not run is next looked at.
type retry struct {
	backoff.Backoff
	at time.Time
}

// RunDue runs every job that is due, or stops early if the store seems to be failing. It returns
// the platforms for which some need [Runner.CatchUp].
func (r *Runner) RunDue(ctx context.Context) []chat.Platform { return r.runDue(ctx, play.CaughtUp{}) }

// CatchUp waits until a platform's waiting events are handled, and then runs the jobs that are due.
func (r *Runner) CatchUp(ctx context.Context, p chat.Platform) {
	now := r.Games.Now()
	if l, ok := r.Games.Senders[p].(chat.Listener); ok && l.CatchUp(ctx) {
		r.runDue(ctx, play.CaughtUp{Platform: p, Until: now})
	}
}

func (r *Runner) runDue(ctx context.Context, caughtUp play.CaughtUp) []chat.Platform {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.retries == nil {
		r.retries = map[store.Job]*retry{}
	}
	p := pass{r, r.Games.Now(), caughtUp, map[store.Job]chat.Platform{}}
	// A job that has not failed again by then is no longer due.
	maps.DeleteFunc(r.retries, func(_ store.Job, failed *retry) bool { return p.now.Sub(failed.at) > maxRetry })
	for ctx.Err() == nil {
		due, err := p.due()
		if err != nil {
			r.Log.Error("cannot list the jobs that are due", "err", err)
		}
		if len(due) == 0 || p.run(due...) != nil && !p.runEachAlone(due) {
			break
		}
	}
	return slices.Compact(slices.Sorted(maps.Values(p.awaiting)))
}

func (p pass) due() (due []store.Job, err error) {
	err = p.Games.View(func(tx *play.Tx) error {
		for job := range tx.DueJobs(p.now) {
			if failed := p.retries[job]; failed != nil && p.now.Before(failed.at) || p.awaiting[job] != "" {
				continue
			}
			if on := tx.PlatformOf(job.Subject); on != "" && !p.Games.Serves(on) {
				// It stays due for a process that does run its platform.
				p.retryOf(job).at = p.now.Add(maxRetry)
			} else if due = append(due, job); len(due) == batchSize {
				break
			}
		}
		return nil
	})
	return due, err
}

func (p pass) run(jobs ...store.Job) error {
	funcs := make([]Func, len(jobs))
	for i, job := range jobs {
		var err error
		if funcs[i], err = p.prepare(job); err != nil {
			return err
		}
	}
	effects, err := p.Games.Update(play.Origin{}, func(tx *play.Tx) error {
		for i, job := range jobs {
			tx.Class, tx.CaughtUp = outbox.Background, p.caughtUp
			err := tx.Attempt(func() error {
				if !tx.TakeJob(job, tx.Now) {
					return nil
				}
				return funcs[i](tx, job.Subject)
			})
			if on, waits := errors.AsType[AwaitEvents](err); waits {
				p.awaiting[job] = chat.Platform(on)
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, job := range jobs {
		delete(p.retries, job)
	}
	p.Request(effects.Shows...)
	return nil
}

// prepare does a job's slow work, if it has any.
func (r *Runner) prepare(job store.Job) (do Func, err error) {
	if do, ok := r.Jobs[job.Name]; ok {
		return do, nil
	}
	plan, ok := r.Planned[job.Name]
	if !ok {
		return nil, fmt.Errorf("no such job as %q", job.Name)
	}
	var work func() Func
	if err := r.Games.View(func(tx *play.Tx) error { work = plan(tx, job.Subject); return nil }); err != nil {
		return nil, err
	}
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v", v)
		}
	}()
	return work(), nil
}

// runEachAlone finds which jobs of a failed batch are to blame, and puts those off.
// It reports whether any succeeded.
func (p pass) runEachAlone(jobs []store.Job) bool {
	failures := 0
	var last error
	for _, job := range jobs {
		if err := p.run(job); err != nil {
			failures, last = failures+1, fmt.Errorf("%s of %s %d: %w", job.Name, job.Subject.Kind, job.Subject.ID, err)
			failed := p.retryOf(job)
			failed.at = p.now.Add(failed.Next())
		}
	}
	if failures > 0 {
		p.Log.Error("jobs failed", "count", failures, "err", last)
	}
	return failures < len(jobs)
}

func (r *Runner) retryOf(job store.Job) *retry {
	if r.retries[job] == nil {
		r.retries[job] = &retry{Backoff: backoff.Backoff{First: firstRetry, Max: maxRetry}}
	}
	return r.retries[job]
}
