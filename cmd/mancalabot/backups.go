package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// backupName is a time layout. The schedule keeps no state but these file names.
	backupName = "mancalabot-20060102T150405Z.db"
	// backupRetry is the longest wait after a backup has failed.
	backupRetry = 5 * time.Minute
)

// backups is a folder of snapshots and their schedule.
type backups struct {
	Dir   string        `placeholder:"DIR" variable:"MANCALABOT_BACKUP_DIR" help:"Write backups to this folder while serving."`
	Every interval      `default:"6h" placeholder:"TIME" variable:"MANCALABOT_BACKUP_EVERY" help:"Time between backups (default: ${default})."`
	Keep  positiveCount `default:"8" placeholder:"N" variable:"MANCALABOT_BACKUP_KEEP" help:"How many backups to keep (default: ${default})."`
}

// positiveCount is a count of at least one.
type positiveCount count

func (k *positiveCount) UnmarshalText(text []byte) error {
	if (*count)(k).UnmarshalText(text) != nil || *k == 0 {
		return fmt.Errorf("give a whole number from 1 to %d, not %q", math.MaxInt32, text)
	}
	return nil
}

// snapshot writes a whole backup to path, or nothing.
type snapshot func(ctx context.Context, path string) error

// prepare makes the folder, so that a bad one is refused at the start.
func (b backups) prepare(db database) error {
	if b.Dir == "" {
		return nil
	}
	if err := makeWritable(b.Dir); err != nil {
		return fmt.Errorf("%w; give --backup-dir a folder that can be written", err)
	}
	if live, err := os.Stat(string(db)); err == nil {
		for _, at := range b.list() {
			if backup, err := os.Stat(b.path(at)); err == nil && os.SameFile(live, backup) {
				return fmt.Errorf("%s is one of the backups, and would be deleted in its turn; copy it out of --backup-dir first", db)
			}
		}
	}
	return nil
}

func makeWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, ".trial")
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}

// run takes each backup as it falls due, until ctx ends.
func (b backups) run(ctx context.Context, write snapshot, log *slog.Logger) {
	every := time.Duration(b.Every)
	wait := time.Until(b.latest().Add(every))
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		path := b.path(time.Now())
		wait = every
		if err := b.take(ctx, write, path); err == nil {
			log.Info("backup written", "file", path)
		} else if ctx.Err() == nil {
			wait = min(every, backupRetry)
			log.Error("backup failed", "err", err, "retry_in", wait)
		}
	}
}

// take writes a backup, and only then deletes the oldest.
func (b backups) take(ctx context.Context, write snapshot, path string) error {
	// A killed process leaves these, and they may be what fills the disk.
	for _, at := range b.listWithSuffix(".partial") {
		if err := os.Remove(b.path(at) + ".partial"); err != nil {
			return err
		}
	}
	if err := write(ctx, path); err != nil {
		return err
	}
	taken := b.listPast()
	for _, at := range taken[:max(0, len(taken)-int(b.Keep))] {
		if err := os.Remove(b.path(at)); err != nil {
			return fmt.Errorf("%s was written, but an old one stays: %w", path, err)
		}
	}
	return nil
}

func (b backups) path(at time.Time) string {
	return filepath.Join(b.Dir, at.UTC().Format(backupName))
}

// latest returns when the newest backup was taken, or the zero time.
func (b backups) latest() time.Time {
	if taken := b.listPast(); len(taken) > 0 {
		return taken[len(taken)-1]
	}
	return time.Time{}
}

// listPast leaves out backups dated ahead by a wrong clock, which would otherwise
// hold up the schedule and push out every new one.
func (b backups) listPast() []time.Time {
	return slices.DeleteFunc(b.list(), time.Now().Before)
}

func (b backups) list() []time.Time { return b.listWithSuffix("") }

// listWithSuffix returns the times, oldest first, of the files named as backups with suffix.
func (b backups) listWithSuffix(suffix string) []time.Time {
	files, _ := os.ReadDir(b.Dir) // a folder that is gone holds none, and the next write says so
	var times []time.Time
	for _, f := range files {
		at, err := time.Parse(backupName, strings.TrimSuffix(f.Name(), suffix))
		if err == nil && at.Format(backupName)+suffix == f.Name() {
			times = append(times, at)
		}
	}
	return times
}
