package store

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"time"

	"mancalabot/engine/match"
)

// JobName says what a [Job] does. It is stored, so it must never change.
type JobName string

// GameTimer is the job of a game whose [match.Match.Due] has come. Saving the
// game schedules it, and nothing else can.
const GameTimer JobName = "timer"

// Job is work to be done on a subject at a stored time.
type Job struct {
	Name    JobName
	Subject Subject
}

func (j Job) key() key { return named(j.Name).withSubject(j.Subject) }

func (j Job) isGameTimer() bool { return j.Name == GameTimer && j.Subject.Kind == GameKind }

// timeKey sorts by time. Times that nanoseconds since 1970 cannot hold sort first or last.
func timeKey(t time.Time) key {
	return numbered(uint64(max(0, t.Sub(time.Unix(0, 0)))))
}

// keyTime reads the time with which a key starts.
func keyTime(k key) time.Time { return time.Unix(0, int64(k.firstNumber())).UTC() }

func jobDueRows(at time.Time, add func(key)) { add(timeKey(at)) }

// Schedule sets the time at which a job is due, in place of any earlier one.
func (tx *Tx) Schedule(j Job, at time.Time) {
	tx.refuseGameTimer(j)
	save(tx, jobs, j.key(), at.UTC())
}

// Unschedule removes a job, if it is scheduled.
func (tx *Tx) Unschedule(j Job) {
	tx.refuseGameTimer(j)
	if tx.get(jobs, j.key()) != nil {
		remove(tx, jobs, j.key())
	}
}

func (tx *Tx) refuseGameTimer(j Job) {
	if j.isGameTimer() {
		tx.fail(fmt.Errorf("the timer of game %d is set by saving the game", j.Subject.ID))
	}
}

// DueJobs yields the jobs that are due by now, games' timers among them, earliest
// first. The transaction must not write until the loop has ended.
func (tx *Tx) DueJobs(now time.Time) iter.Seq[Job] {
	return func(yield func(Job) bool) {
		next := tx.firstFrom(jobsByDue, nil)
		othersUpTo := func(limit key) bool {
			for ; next != nil && tx.err == nil && bytes.Compare(next[:8], limit) <= 0; next = tx.firstFrom(jobsByDue, next.name("")) {
				k := next[8:]
				if !yield(Job{JobName(k.firstName()), k.afterNames(1).subject()}) {
					return false
				}
			}
			return true
		}
		behind := tx.lastHeartbeat().Behind
		for k := range tx.dueTimers(now) {
			if !othersUpTo(timeKey(keyTime(k).Add(-behind))) || !yield(Job{GameTimer, GameSubject(k.game())}) {
				return
			}
		}
		othersUpTo(timeKey(now))
	}
}

// dueTimers yields the rows of by_due up to now.
func (tx *Tx) dueTimers(now time.Time) iter.Seq[key] {
	return func(yield func(key) bool) {
		limit := timeKey(now.Add(tx.lastHeartbeat().Behind)).firstNumber()
		for k := range tx.scan(byDue, nil) {
			if k.firstNumber() > limit || !yield(k) {
				return
			}
		}
	}
}

// Due returns up to limit games whose timers have run out by now, earliest first.
func (tx *Tx) Due(now time.Time, limit int) []match.ID {
	var ids []match.ID
	for k := range tx.dueTimers(now) {
		if len(ids) == limit {
			break
		}
		ids = append(ids, k.game())
	}
	return ids
}

// TakeJob removes a job that is due by now, and reports whether it was. After
// taking a [GameTimer] the caller must save the game, which sets its next timer.
func (tx *Tx) TakeJob(j Job, now time.Time) bool {
	if j.isGameTimer() {
		return tx.takeTimer(match.ID(j.Subject.ID), now)
	}
	tx.setAsideNow(*tx.schema.table(jobs), j.key())
	at, ok := load[time.Time](tx, jobs, j.key())
	if !ok || at.After(now) {
		tx.dropStaleJobRows(j, now)
		if row := append(timeKey(at), j.key()...); ok && !tx.has(jobsByDue, row) {
			tx.put(jobsByDue, row, []byte{})
		}
		return false
	}
	tx.Unschedule(j)
	return true
}

// dropStaleJobRows deletes the rows by which a job that is not due would be listed for ever.
func (tx *Tx) dropStaleJobRows(j Job, now time.Time) {
	var rows []key
	for row := range tx.scan(jobsByDue, nil) {
		if bytes.Compare(row[:8], timeKey(now)) > 0 {
			break
		}
		if bytes.Equal(row[8:], j.key()) {
			rows = append(rows, bytes.Clone(row))
		}
	}
	for _, row := range rows {
		tx.delete(jobsByDue, row)
	}
}

// takeTimer removes a game's earliest due row. Jobs are taken in order, so the search is short.
func (tx *Tx) takeTimer(id match.ID, now time.Time) bool {
	var taken indexRow
	for k := range tx.dueTimers(now) {
		if k.game() == id {
			taken = indexRow{byDue, string(k)}
			break
		}
	}
	if taken == (indexRow{}) {
		return false
	}
	tx.delete(byDue, key(taken.key))
	if _, ok := tx.stored(id); !ok {
		return false
	}
	rows := slices.DeleteFunc(slices.Clone(tx.indexed[id]), func(e indexRow) bool { return e == taken })
	for _, e := range rows {
		// The row taken was a leftover, and may have stood in place of this one.
		if e.bucket == byDue {
			tx.put(byDue, key(e.key), []byte{})
		}
	}
	tx.setIndexed(id, rows)
	return true
}
