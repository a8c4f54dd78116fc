package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

// backupName is a time layout. The schedule keeps no state but these file names.
const backupName = "mancalabot-20060102T150405Z.db"

// backups is a folder of snapshots and their schedule.
type backups struct {
	Dir   string        `placeholder:"DIR" variable:"MANCALABOT_BACKUP_DIR" help:"Write backups to this folder while serving."`
	Every interval      `default:"6h" placeholder:"TIME" variable:"MANCALABOT_BACKUP_EVERY" help:"Time between backups (default: ${default})."`
	Keep  positiveCount `default:"8" placeholder:"N" variable:"MANCALABOT_BACKUP_KEEP" help:"How many backups to keep (default: ${default})."`
}

// life is how long a backup is kept while the bot runs, or zero if none is taken.
func (b backups) life() time.Duration {
	if b.Dir == "" {
		return 0
	}
	every := time.Duration(b.Every)
	return every * min(time.Duration(b.Keep), math.MaxInt64/every)
}

// prepare makes the folder, so that a bad one is refused at the start.
func (b backups) prepare(db database) error {
	if b.Dir == "" {
		return nil
	}
	if err := makeWritable(b.Dir); err != nil {
		return fmt.Errorf("%w; give --backup-dir a folder that can be written", err)
	}
	if live, err := os.Stat(string(db)); err == nil {
		for _, path := range b.files(append([]string{"", upkeep.DamagedSuffix}, unfinished...)...) {
			if backup, err := os.Stat(path); err == nil && os.SameFile(live, backup) {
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

func (b backups) path(at time.Time) string {
	return filepath.Join(b.Dir, at.UTC().Format(backupName))
}

// unfinished are the endings of the files that a killed process leaves.
var unfinished = []string{kv.PartialSuffix, upkeep.UncheckedSuffix, upkeep.UncheckedSuffix + kv.PartialSuffix}

// files returns the paths of the files named as backups with any of the suffixes.
func (b backups) files(suffixes ...string) []string {
	var paths []string
	for _, suffix := range suffixes {
		for _, at := range b.list(suffix) {
			paths = append(paths, b.path(at)+suffix)
		}
	}
	return paths
}

// list returns the times, oldest first, of the files named as backups with suffix.
func (b backups) list(suffix string) []time.Time {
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
