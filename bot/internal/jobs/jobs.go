// Package jobs does the work that the store has scheduled, such as games' timers.
// A job that has run is removed, and one that fails is tried again without
// holding up the others.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"

	"mancalabot/bot/internal/backoff"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/play"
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

// retry is when a job that failed may run again.
type retry struct {
	backoff.Backoff
	at time.Time
}

// RunDue runs every job that is due, or stops early if the store seems to be failing.
func (r *Runner) RunDue(ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.Games.Now()
	// A job that has not failed again by then is no longer due.
	maps.DeleteFunc(r.retries, func(_ store.Job, failed *retry) bool { return now.Sub(failed.at) > maxRetry })
	for ctx.Err() == nil {
		due, err := r.due(now)
		if err != nil {
			r.Log.Error("cannot list the jobs that are due", "err", err)
		}
		if len(due) == 0 || r.run(due...) != nil && !r.runEachAlone(due, now) {
			return
		}
	}
}

func (r *Runner) due(now time.Time) (due []store.Job, err error) {
	err = r.Games.View(func(tx *play.Tx) error {
		for job := range tx.DueJobs(now) {
			if failed := r.retries[job]; failed != nil && now.Before(failed.at) {
				continue
			}
			if due = append(due, job); len(due) == batchSize {
				break
			}
		}
		return nil
	})
	return due, err
}

func (r *Runner) run(jobs ...store.Job) error {
	funcs := make([]Func, len(jobs))
	for i, job := range jobs {
		var err error
		if funcs[i], err = r.prepare(job); err != nil {
			return err
		}
	}
	effects, err := r.Games.Update(play.Origin{}, func(tx *play.Tx) error {
		for i, job := range jobs {
			if !tx.TakeJob(job, tx.Now) {
				continue
			}
			tx.Class = outbox.Background
			if err := funcs[i](tx, job.Subject); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, job := range jobs {
		delete(r.retries, job)
	}
	r.Request(effects.Shows...)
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
func (r *Runner) runEachAlone(jobs []store.Job, now time.Time) bool {
	failures := 0
	var last error
	for _, job := range jobs {
		if err := r.run(job); err != nil {
			failures, last = failures+1, fmt.Errorf("%s of %s %d: %w", job.Name, job.Subject.Kind, job.Subject.ID, err)
			r.putOff(job, now)
		}
	}
	if failures > 0 {
		r.Log.Error("jobs failed", "count", failures, "err", last)
	}
	return failures < len(jobs)
}

func (r *Runner) putOff(job store.Job, now time.Time) {
	if r.retries == nil {
		r.retries = map[store.Job]*retry{}
	}
	if r.retries[job] == nil {
		r.retries[job] = &retry{Backoff: backoff.Backoff{First: firstRetry, Max: maxRetry}}
	}
	r.retries[job].at = now.Add(r.retries[job].Next())
}
