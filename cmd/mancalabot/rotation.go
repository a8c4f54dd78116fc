package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

// backupRetry is the longest wait after a backup has failed.
const backupRetry = 5 * time.Minute

// snapshot is [upkeep.Backup].
type snapshot func(ctx context.Context, path string) error

// backupState is what /healthz says of the backups.
type backupState string

const (
	backupsOK        backupState = "ok"
	backupFailing    backupState = "failing"
	backupDamaged    backupState = "database damaged"
	backupsForeign   backupState = "some are of another database"
	backupUnreadable backupState = "some are unreadable"
)

// rotation takes one database's backups. It counts and deletes only those that are its own.
type rotation struct {
	backups
	write    snapshot
	identify func(path string) (kv.Identity, error)
	identity kv.Identity
	log      *slog.Logger

	mu sync.Mutex
	// lastErr is why the latest backup failed.
	lastErr error
	// examined saves opening every backup for each request of /healthz.
	examined map[string]examinedBackup
}

type examinedBackup struct {
	info  fs.FileInfo
	state backupState
}

// run takes each backup as it falls due, until ctx ends.
func (r *rotation) run(ctx context.Context) {
	every := time.Duration(r.Every)
	wait := time.Until(r.latest().Add(every))
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		path := r.path(time.Now())
		wait = every
		err := r.take(ctx, path)
		r.mu.Lock()
		r.lastErr = err
		r.mu.Unlock()
		switch {
		case err == nil:
			r.log.Info("backup written", "file", path)
		case errors.Is(err, kv.ErrDamaged):
			r.log.Error("the database is damaged, so its older backups are kept", "err", err)
		case ctx.Err() == nil:
			wait = min(every, backupRetry)
			r.log.Error("backup failed", "err", err, "retry_in", wait)
		}
	}
}

// take writes and checks a backup, and only then deletes the oldest.
func (r *rotation) take(ctx context.Context, path string) error {
	// These may be what fills the disk.
	if err := removeAll(r.files(unfinished...)); err != nil {
		return err
	}
	// The new backup replaces an earlier damaged one, whatever its own state.
	obsolete := slices.DeleteFunc(r.files(upkeep.DamagedSuffix), func(old string) bool {
		id, err := r.identify(old)
		return old == path+upkeep.DamagedSuffix || err == nil && !r.identity.Owns(id)
	})
	if err := r.write(ctx, path); errors.Is(err, kv.ErrDamaged) {
		return errors.Join(err, removeAll(obsolete))
	} else if err != nil {
		return err
	}
	own := r.own()
	for _, at := range own[:max(0, len(own)-int(r.Keep))] {
		obsolete = append(obsolete, r.path(at))
	}
	if err := removeAll(obsolete); err != nil {
		return fmt.Errorf("%s was written, but an old one stays: %w", path, err)
	}
	return nil
}

func removeAll(paths []string) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// own returns when this database's backups were taken, oldest first. It leaves out those dated
// ahead by a wrong clock, which would otherwise hold up the schedule and push out every new one.
func (r *rotation) own() []time.Time {
	states, now := r.survey(), time.Now()
	return slices.DeleteFunc(r.list(""), func(at time.Time) bool { return at.After(now) || states[r.path(at)].state != backupsOK })
}

// latest returns when the newest backup was taken, or the zero time.
func (r *rotation) latest() time.Time {
	if own := r.own(); len(own) > 0 {
		return own[len(own)-1]
	}
	return time.Time{}
}

// survey says whose each backup in the folder is, by its path.
func (r *rotation) survey() map[string]examinedBackup {
	r.mu.Lock()
	defer r.mu.Unlock()
	examined := map[string]examinedBackup{}
	for _, path := range r.files("") {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		e, known := r.examined[path]
		if !known || e.state == backupUnreadable || e.info.Size() != info.Size() || !e.info.ModTime().Equal(info.ModTime()) {
			e = examinedBackup{info, r.examine(path, e.state)}
		}
		examined[path] = e
	}
	r.examined = examined
	return examined
}

// examine logs what is wrong with a backup, unless that was its state before.
func (r *rotation) examine(path string, before backupState) backupState {
	id, err := r.identify(path)
	switch {
	case err != nil:
		if before != backupUnreadable {
			r.log.Error("a backup cannot be read, and is left alone; move it out of --backup-dir", "err", err)
		}
		return backupUnreadable
	case !r.identity.Owns(id):
		r.log.Error("a backup is of another database, and is kept; restore it if this one was emptied by mistake, or else move it out of --backup-dir", "file", path)
		return backupsForeign
	}
	return backupsOK
}

// state returns the worst that is wrong with the backups.
func (r *rotation) state() backupState {
	found := map[backupState]bool{}
	for _, e := range r.survey() {
		found[e.state] = true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	found[backupDamaged], found[backupFailing] = errors.Is(r.lastErr, kv.ErrDamaged), r.lastErr != nil
	for _, state := range []backupState{backupDamaged, backupsForeign, backupFailing, backupUnreadable} {
		if found[state] {
			return state
		}
	}
	return backupsOK
}
