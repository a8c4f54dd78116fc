package store

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"time"
)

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

// format2ForgetJob carried out the erasures, which no longer need a job.
var format2ForgetJob = Job{"forget", Subject{Kind: "erasures"}}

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
	err := u.step(ctx, func(tx *Tx) {
		// Another release's unfinished rebuild would be out of date once this one has written.
		tx.deleteBucket(rebuilding)
		tx.Unschedule(format2ForgetJob)
	})
	if err != nil || u.noCopy {
		return err
	}
	return u.checkMigrated(ctx)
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
		u.log.Warn("kept a copy of the old database; to have it for longer than the first /forget or a week, move it to another folder", "copy", path)
	}
	for batches := 1; format < latest; batches++ {
		from, place := format, resume
		err := u.step(ctx, func(tx *Tx) {
			if format, resume = tx.migrate(from, place); !u.noCopy {
				save(tx, meta, copiesKey, copies{})
			}
		})
		if err != nil {
			return err
		}
		u.progress("still migrating the database", "from", format, "batches", batches)
	}
	u.log.Info("migrated the database", "format", latest, "took", time.Since(start).Round(time.Millisecond))
	return nil
}

// migrate runs a batch, and returns the format and place from which to go on. The end of one migration
// shares a transaction with the start of the next, or a restart would copy the file in between.
func (tx *Tx) migrate(format int, resume []byte) (int, []byte) {
	tx.deleteBucket(rebuilding) // its rows came from records that may now change
	for ; format < tx.schema.format(); format++ {
		tx.setFormat(format + 1)
		if resume = bytes.Clone(tx.schema.migrations[format-1](tx, resume)); resume != nil {
			tx.put(meta, migrationKey, resume)
			return format, resume
		}
	}
	tx.delete(meta, migrationKey)
	return format, nil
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
