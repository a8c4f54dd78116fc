package store

import (
	"bytes"
	"fmt"
	"iter"
	"time"

	"mancalabot/engine/match"
	"mancalabot/store/kv"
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

const jobsByDue kv.Bucket = "jobs_by_due"

var jobs = &kv.Kind[time.Time]{
	Bucket: "jobs", Key: []kv.Part{kv.NamePart, kv.NamePart, kv.NumberPart},
	Indexes: []kv.Index[time.Time]{{Bucket: jobsByDue, Version: 1, Rows: func(at time.Time, add func(kv.Key)) { add(timeKey(at)) }}},
}

func (j Job) key() kv.Key { return append(kv.Named(j.Name), j.Subject.key()...) }

func (j Job) isGameTimer() bool { return j.Name == GameTimer && j.Subject.Kind == GameKind }

// timeKey sorts by time. Times that nanoseconds since 1970 cannot hold sort first or last.
func timeKey(t time.Time) kv.Key {
	return kv.Numbered(uint64(max(0, t.Sub(time.Unix(0, 0)))))
}

// keyTime reads the time with which a key starts.
func keyTime(k kv.Key) time.Time { return time.Unix(0, int64(k.FirstNumber())).UTC() }

// repairJob has a damaged job run at the time in its index row.
func repairJob(tx *Tx, d kv.Damaged) {
	at := time.Unix(0, 0).UTC()
	if len(d.Rows) > 0 {
		at = keyTime(kv.Key(d.Rows[0].Key))
	}
	jobs.Save(tx, d.Key, at)
}

// Schedule sets the time at which a job is due, in place of any earlier one.
func (tx *Tx) Schedule(j Job, at time.Time) {
	tx.refuseGameTimer(j)
	jobs.Save(tx, j.key(), at.UTC())
}

// Unschedule removes a job, if it is scheduled.
func (tx *Tx) Unschedule(j Job) {
	tx.refuseGameTimer(j)
	if tx.kv.Get(jobs.Bucket, j.key()) != nil {
		jobs.Remove(tx, j.key())
	}
}

func (tx *Tx) refuseGameTimer(j Job) {
	if j.isGameTimer() {
		tx.kv.Fail(fmt.Errorf("the timer of game %d is set by saving the game", j.Subject.ID))
	}
}

// DueJobs yields the jobs that are due by now, games' timers among them, earliest
// first. The transaction must not write until the loop has ended.
func (tx *Tx) DueJobs(now time.Time) iter.Seq[Job] {
	return func(yield func(Job) bool) {
		next := tx.kv.FirstFrom(jobsByDue, nil)
		othersUpTo := func(limit kv.Key) bool {
			for ; next != nil && bytes.Compare(next[:8], limit) <= 0; next = tx.kv.FirstFrom(jobsByDue, next.Name("")) {
				k := next[8:]
				if !yield(Job{JobName(k.FirstName()), subjectOf(k.AfterNames(1))}) {
					return false
				}
			}
			return true
		}
		behind := tx.heartbeat().ClockSetBack
		for k := range tx.dueTimers(now) {
			if !othersUpTo(timeKey(keyTime(k).Add(-behind))) || !yield(Job{GameTimer, GameSubject(gameOf(k))}) {
				return
			}
		}
		othersUpTo(timeKey(now))
	}
}

// dueTimers yields the rows of by_due up to now.
func (tx *Tx) dueTimers(now time.Time) iter.Seq[kv.Key] {
	return func(yield func(kv.Key) bool) {
		limit := timeKey(now.Add(tx.heartbeat().ClockSetBack)).FirstNumber()
		for k := range tx.kv.Scan(byDue, nil) {
			if k.FirstNumber() > limit || !yield(k) {
				return
			}
		}
	}
}

// TakeJob removes a job that is due by now, and reports whether it was. After
// taking a [GameTimer] the caller must save the game, which sets its next timer.
func (tx *Tx) TakeJob(j Job, now time.Time) bool {
	if j.isGameTimer() {
		return tx.takeTimer(match.ID(j.Subject.ID), now)
	}
	at, ok := jobs.Load(tx, j.key())
	if !ok {
		tx.kv.SetAsideNow(jobs.Bucket, j.key())
		at, ok = jobs.Load(tx, j.key())
	}
	if !ok || at.After(now) {
		tx.dropStaleJobRows(j, now)
		if row := append(timeKey(at), j.key()...); ok && !tx.kv.Has(jobsByDue, row) {
			tx.kv.Put(jobsByDue, row, []byte{})
		}
		return false
	}
	tx.Unschedule(j)
	return true
}

// dropStaleJobRows deletes the rows by which a job that is not due would be listed for ever.
func (tx *Tx) dropStaleJobRows(j Job, now time.Time) {
	var rows []kv.Key
	for row := range tx.kv.Scan(jobsByDue, nil) {
		if bytes.Compare(row[:8], timeKey(now)) > 0 {
			break
		}
		if bytes.Equal(row[8:], j.key()) {
			rows = append(rows, bytes.Clone(row))
		}
	}
	for _, row := range rows {
		tx.kv.Delete(jobsByDue, row)
	}
}

// takeTimer removes a game's earliest due row. Jobs are taken in order, so the search is short.
func (tx *Tx) takeTimer(id match.ID, now time.Time) bool {
	var taken kv.Key
	for k := range tx.dueTimers(now) {
		if gameOf(k) == id {
			taken = bytes.Clone(k)
			break
		}
	}
	if taken == nil {
		return false
	}
	tx.kv.Delete(byDue, taken)
	tx.tookTimer = true
	g, ok := games.Load(tx, kv.Numbered(id))
	if ok {
		tx.restoreTimer(g, taken) // the row taken may have been a wrong one in its place
	}
	return ok
}

// restoreTimer puts a game's row in by_due if it is missing, unless that row is except.
// Saving writes only the rows that have changed, and this one may have been taken.
func (tx *Tx) restoreTimer(g Game, except kv.Key) {
	g.dueRows(func(start kv.Key) {
		if row := start.Number(uint64(g.ID)); !bytes.Equal(row, except) && tx.kv.Get(byDue, row) == nil {
			tx.kv.Put(byDue, row, []byte{})
		}
	})
}
