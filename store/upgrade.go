package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
)

var (
	formatKey = key("format")
	// migrationKey holds the place of a migration that has not finished. The file
	// has its new format from the first batch on, so that no older release opens it.
	migrationKey = key("migration")
)

// migration takes a file to the next format, one transaction at a time. It is
// given nil and then whatever it last returned, until it returns nil.
type migration func(tx *Tx, resume []byte) (next []byte)

// format1Indexes are those that a file of format 1 has, without saying so.
var format1Indexes = versions{byPlayer: 1, byChat: 1, byMessage: 1, byDue: 1, byCode: 1, byResult: 1}

// recordIndexVersions makes format 2, which reads every record of format 1 as it is.
func recordIndexVersions(tx *Tx, _ []byte) []byte {
	tx.deriveIdentity()
	tx.createBucket(indexVersions)
	for index, version := range format1Indexes {
		tx.setIndexVersion(index, version)
	}
	tx.noteMutedHandles()
	return nil
}

// fileFormat returns the format of a file that this release can read.
func (tx *Tx) fileFormat() (int, error) {
	format, err := strconv.Atoi(string(tx.get(meta, formatKey)))
	switch {
	case (err != nil || format < 1) && tx.bucket(games) != nil && tx.bucket(eventLog) != nil:
		return 0, damagedFile("its format is unreadable")
	case err != nil || format < 1:
		return 0, errForeign
	case format > tx.schema.format():
		return 0, fmt.Errorf("it has format %d, and this release reads up to format %d; upgrade mancalabot", format, tx.schema.format())
	}
	for _, t := range tx.schema.tables {
		if t.required && tx.bucket(t.bucket) == nil {
			return 0, damagedFile("no " + t.bucket + " bucket")
		}
	}
	return format, nil
}

func (tx *Tx) setFormat(format int) { tx.put(meta, formatKey, []byte(strconv.Itoa(format))) }

// upgrader brings a file up to date with a schema. Each transaction leaves the
// file in a state from which the next start carries on.
type upgrader struct {
	store *Store
	log   *slog.Logger
	// recordBatch and rowBatch are how many records a rebuild reads, and how many
	// rows it writes, in one transaction. They bound its memory.
	recordBatch, rowBatch int
	lastProgress          time.Time
	// noCopy is set for a file that is itself a copy.
	noCopy bool
}

func newUpgrader(s *Store, log *slog.Logger) *upgrader {
	return &upgrader{store: s, log: log, recordBatch: 50_000, rowBatch: 200_000, lastProgress: time.Now()}
}

func (u *upgrader) run(ctx context.Context) error {
	if err := u.migrate(ctx); err != nil {
		return err
	}
	if err := u.step(ctx, (*Tx).layOut); err != nil {
		return err
	}
	for _, t := range u.store.schema.tables {
		if err := u.rebuild(ctx, t); err != nil {
			return err
		}
	}
	// Work on an index that this release does not have would be out of date once it has run.
	return u.step(ctx, func(tx *Tx) { tx.deleteBucket(rebuilding) })
}

// step commits fn, unless ctx has ended.
func (u *upgrader) step(ctx context.Context, fn func(*Tx)) error {
	err := ctx.Err()
	if err == nil {
		err = u.store.Update(func(tx *Tx) error { fn(tx); return nil })
	}
	if failure := u.store.Err(); failure != nil {
		return failure
	}
	if err != nil {
		return fmt.Errorf("bringing it up to date stopped, and the next start will carry on: %w", err)
	}
	return nil
}

const progressEvery = 5 * time.Second

func (u *upgrader) progress(msg string, args ...any) {
	if time.Since(u.lastProgress) >= progressEvery {
		u.lastProgress = time.Now()
		u.log.Info(msg, args...)
	}
}

func (u *upgrader) migrate(ctx context.Context) error {
	latest := u.store.schema.format()
	var format int
	var resume []byte
	err := u.store.View(func(tx *Tx) (err error) {
		if first, _ := tx.bolt.Cursor().First(); first == nil {
			format = latest // a new file
			return nil
		}
		format, err = tx.fileFormat()
		resume = bytes.Clone(tx.get(meta, migrationKey))
		return err
	})
	if err != nil || format == latest && resume == nil {
		return err
	}

	if err := u.store.verifyWhole(ctx); err != nil {
		return err
	}
	start := time.Now()
	if resume != nil {
		format--
		u.log.Warn("resuming the database's migration", "from", format, "to", latest)
	} else if !u.noCopy {
		u.log.Warn("migrating the database", "from", format, "to", latest)
		path, err := u.keepCopy(ctx, format)
		if err != nil {
			return err
		}
		u.log.Warn("kept a copy of the old database; delete it once you will not go back", "copy", path)
	}
	for batches := 1; format < latest; batches++ {
		err := u.step(ctx, func(tx *Tx) {
			tx.setFormat(format + 1)
			tx.deleteBucket(rebuilding) // its rows came from records that may now change
			if resume = bytes.Clone(tx.schema.migrations[format-1](tx, resume)); resume != nil {
				tx.put(meta, migrationKey, resume)
			} else {
				tx.delete(meta, migrationKey)
			}
		})
		if err != nil {
			return err
		}
		u.progress("still migrating the database", "from", format, "batches", batches)
		if resume == nil {
			format++
		}
	}
	u.log.Info("migrated the database", "format", latest, "took", time.Since(start).Round(time.Millisecond))
	return nil
}

// keepCopy leaves a copy of the file beside it, and returns its path. It replaces
// no earlier copy: the file may be an old backup, restored since that one was made.
func (u *upgrader) keepCopy(ctx context.Context, format int) (path string, err error) {
	name := fmt.Sprintf("%s.format-%d", u.store.db.Path(), format)
	err = u.store.view(func(tx *bolt.Tx) error {
		path = name
		for n := 2; ; n++ {
			same, err := isCopy(ctx, path, tx)
			if errors.Is(err, fs.ErrNotExist) {
				break
			}
			if same || err != nil {
				return err
			}
			path = fmt.Sprintf("%s.%d", name, n)
		}
		err := writeSnapshot(ctx, path, tx)
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("%w; make sure that its folder can be written and has %d MB free", err, tx.Size()/1e6+1)
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("it must be copied before it is migrated, and is unchanged: %w", err)
	}
	return path, nil
}

// isCopy reports whether the file at path is a snapshot of tx.
func isCopy(ctx context.Context, path string, tx *bolt.Tx) (bool, error) {
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	theirs, ours := sha256.New(), sha256.New()
	if _, err := io.Copy(contextWriter{ctx, theirs}, f); err != nil {
		return false, err
	}
	_, err = tx.WriteTo(contextWriter{ctx, ours})
	return bytes.Equal(theirs.Sum(nil), ours.Sum(nil)), err
}

// layOut creates the buckets that the file lacks, and drops the indexes that the
// schema lacks, since nothing would keep them up to date.
func (tx *Tx) layOut() {
	tx.createBucket(indexVersions)
	undeclared := tx.indexVersions()
	for _, t := range tx.schema.tables {
		created := tx.createBucket(t.bucket)
		if created && t.bucket == meta {
			tx.setFormat(tx.schema.format())
		}
		stale := tx.staleIndexes(t)
		if created {
			stale = t.indexes
		}
		// With no records there is nothing to rebuild from.
		if !tx.has(t.bucket, nil) {
			for index, version := range stale {
				tx.clearIndex(index)
				tx.setIndexVersion(index, version)
			}
		}
		for index := range t.indexes {
			delete(undeclared, index)
		}
	}
	tx.ensureIdentity()
	for index := range undeclared {
		tx.deleteBucket(index)
		tx.delete(indexVersions, key(index))
	}
}

// createBucket reports whether the bucket was missing.
func (tx *Tx) createBucket(b bucket) bool {
	if tx.bucket(b) != nil {
		return false
	}
	tx.wrote = true
	_, err := tx.bolt.CreateBucket([]byte(b))
	tx.fail(err)
	return true
}

func (tx *Tx) deleteBucket(b bucket) {
	for range tx.scan(b, nil) { // has the guard check each page that bbolt will free
		continue
	}
	if tx.bucket(b) != nil && tx.err == nil {
		tx.wrote = true
		tx.fail(tx.bolt.DeleteBucket([]byte(b)))
	}
}
