package kv

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"mancalabot/store/internal/boltfile"
)

// copyLife is how long the operator has to go back to an older release, if nobody is forgotten meanwhile.
const copyLife = 7 * 24 * time.Hour

// copiesKey is in a migrated file until the copies beside it are deleted. A file without it, such
// as one that was emptied and started as new, deletes none.
var (
	copiesKey  = Key("copies")
	copiesKind = &Kind[copies]{Bucket: Meta, Key: []Part{WholePart}}
)

// copies is what decides when the copies of a migrated file are deleted.
type copies struct {
	// Checked is set once the migrated file has passed its check. Until then they stay.
	Checked bool `json:"checked,omitempty"`
	// Forgotten is set once somebody has been forgotten whom they may name.
	Forgotten bool `json:"forgotten,omitempty"`
}

// Patterns for what follows the database's name in those of other files.
const (
	copyEnding    = `\.format-\d+(\.\d+)?`
	partialEnding = `(` + copyEnding + `|\` + SalvagedSuffix + `)?\` + PartialSuffix
)

// keepCopy leaves a copy of the file beside it, and returns its path. It replaces
// no earlier copy: the file may be an old backup, restored since that one was made.
func (u *upgrader) keepCopy(ctx context.Context, format int) (path string, err error) {
	name := fmt.Sprintf("%s.format-%d", u.db.Path(), format)
	path = name
	for n := 2; ; n++ {
		same, err := sameRecords(ctx, path, u.db.Path())
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if err = u.db.Snapshot(ctx, path); err != nil && ctx.Err() == nil {
				size, _ := u.db.file.Seek(0, io.SeekEnd) // bbolt does not use the offset
				err = fmt.Errorf("%w; make sure that its folder can be written and has %d MB free", err, size/1e6+1)
			}
			return path, err
		case same:
			return path, os.Chtimes(path, time.Time{}, time.Now()) // its week starts now
		case err != nil:
			return "", err
		}
		path = fmt.Sprintf("%s.%d", name, n)
	}
}

// sameRecords compares two files by their records, since a killed commit changes a file's bytes.
func sameRecords(ctx context.Context, a, b string) (bool, error) {
	sumA, err := sumOfRecords(ctx, a)
	if err != nil || sumA == nil {
		return false, err
	}
	sumB, err := sumOfRecords(ctx, b)
	return bytes.Equal(sumA, sumB), err
}

// sumOfRecords returns nil for a file that is not a sound database.
func sumOfRecords(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := File{file: file}
	defer f.Close()
	if f.readHeader() != nil || verify(ctx, f.Pages, true) != nil {
		return nil, ctx.Err()
	}
	sum := sha256.New()
	f.Pages.Scavenge(ctx).Newest(boltfile.Visitor{
		Bucket: func(name string, sequence uint64) bool { fmt.Fprintf(sum, "%q %d\n", name, sequence); return true },
		Record: func(_ string, k, value []byte) { fmt.Fprintf(sum, "%d %s%d %s", len(k), k, len(value), value) },
		Gap:    func(g boltfile.Gap) { err = g.Cause },
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return sum.Sum(nil), nil
}

// checkMigrated runs the check of [Check] on a migrated file, at each opening until it passes.
// A file that fails is used all the same, since damaged records are set aside as they are met.
func (u *upgrader) checkMigrated(ctx context.Context) error {
	kept, found, err := u.db.copies()
	if err != nil || !found || kept.Checked {
		return err
	}
	paths, err := filesBeside(u.db.Path(), copyEnding)
	if err != nil {
		return err
	}
	if len(paths) > 0 {
		u.log.Info("checking the migrated database")
		if err := u.db.verifyWhole(ctx); err != nil {
			return err
		}
		var first error
		c := checker{ctx: ctx, problem: func(problem error) { first = cmp.Or(first, problem) }}
		if err := u.db.View(c.records); err != nil {
			return err
		}
		if first != nil {
			u.log.Error("the migrated database failed its check, so its copies are kept, even after /forget; run mancalabot db check", "copies", paths, "err", first)
			return nil //nolint:nilerr // the bot runs all the same
		}
		u.log.Warn("the migrated database passed its check; its copies will be deleted at the first /forget, or after a week", "copies", paths)
	}
	kept.Checked = true
	return u.step(ctx, func(tx *Tx) { copiesKind.Save(tx, copiesKey, kept) })
}

func (db *DB) copies() (kept copies, found bool, err error) {
	err = db.View(func(tx *Tx) error { kept, found = copiesKind.Load(tx, copiesKey); return nil })
	return kept, found, err
}

// ExpireCopies deletes the copies that upgrades have left beside the file, if that has passed its
// check, and either somebody has been forgotten since or the newest copy is a week old.
func (db *DB) ExpireCopies(now time.Time) error {
	kept, _, err := db.copies()
	if err != nil || !kept.Checked {
		return err
	}
	paths, err := filesBeside(db.Path(), copyEnding)
	if err != nil {
		return err
	}
	reason := "somebody has sent /forget"
	if !kept.Forgotten {
		reason = "it is a week old"
		for _, path := range paths {
			if info, err := os.Stat(path); err != nil || now.Sub(info.ModTime()) < copyLife {
				return err
			}
		}
	}
	if err := db.removeFiles(paths, "deleted the copy that an upgrade left, since "+reason); err != nil {
		return err
	}
	return db.Update(func(tx *Tx) error { tx.Delete(Meta, copiesKey); return nil })
}

// removePartialFiles deletes what a killed upgrade, compaction or salvage was writing.
// None of them can be running, since the database holds the file's lock.
func (db *DB) removePartialFiles() error {
	paths, err := filesBeside(db.Path(), partialEnding)
	if err != nil {
		return err
	}
	// Compaction follows a link.
	if target, err := filepath.EvalSymlinks(db.Path()); err == nil {
		paths = append(paths, target+PartialSuffix)
	}
	return db.removeFiles(paths, "deleted an unfinished copy of the database")
}

func (db *DB) removeFiles(paths []string, msg string) error {
	for _, path := range paths {
		err := os.Remove(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err = cmp.Or(err, SyncDir(filepath.Dir(path))); err != nil {
			return err
		}
		db.log.Info(msg, "file", path)
	}
	return nil
}

// filesBeside returns the files whose names are that of path, and then a match of ending.
func filesBeside(path, ending string) (paths []string, err error) {
	folder, name := filepath.Split(path)
	entries, err := os.ReadDir(cmp.Or(folder, "."))
	pattern := regexp.MustCompile("^" + ending + "$")
	for _, e := range entries {
		if rest, ok := strings.CutPrefix(e.Name(), name); ok && pattern.MatchString(rest) && !e.IsDir() {
			paths = append(paths, path+rest)
		}
	}
	return paths, err
}
