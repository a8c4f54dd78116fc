package kv

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"
)

// upgrader brings a file up to date with a schema. Each transaction leaves the
// file in a state from which the next start carries on.
type upgrader struct {
	db  *DB
	log *slog.Logger
	// batch is as in [Options.RebuildBatch].
	batch        int
	salvaged     bool
	lastProgress time.Time
}

func newUpgrader(db *DB, opts Options) *upgrader {
	return &upgrader{db: db, log: db.log, batch: cmp.Or(opts.RebuildBatch, 50_000), salvaged: opts.Salvaged, lastProgress: time.Now()}
}

func (u *upgrader) run(ctx context.Context) error {
	if err := u.migrate(ctx); err != nil {
		return err
	}
	err := u.step(ctx, func(tx *Tx) {
		if u.salvaged { // a migration takes some indexes to be complete
			tx.DeleteBucket(indexVersions)
		}
		tx.layOut()
	})
	if err != nil {
		return err
	}
	for _, t := range u.db.schema.Tables {
		if err := u.rebuild(ctx, t); err != nil {
			return err
		}
	}
	// Another release's unfinished rebuild would be out of date once this one has written.
	err = u.step(ctx, func(tx *Tx) { tx.DeleteBucket(rebuilding) })
	if err != nil || u.salvaged {
		return err
	}
	return u.checkMigrated(ctx)
}

// step commits fn, unless ctx has ended.
func (u *upgrader) step(ctx context.Context, fn func(*Tx)) error {
	err := ctx.Err()
	if err == nil {
		err = u.db.Update(func(tx *Tx) error { fn(tx); return nil })
	}
	if failure := u.db.Err(); failure != nil {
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
	latest := u.db.schema.Format()
	var format int
	var resume []byte
	err := u.db.View(func(tx *Tx) (err error) {
		if first, _ := tx.bolt.Cursor().First(); first == nil {
			format = latest // a new file
			return nil
		}
		format, err = tx.fileFormat()
		resume = bytes.Clone(tx.Get(Meta, migrationKey))
		return err
	})
	if err != nil || format == latest && resume == nil {
		return err
	}

	if err := u.db.verifyWhole(ctx); err != nil {
		return err
	}
	start := time.Now()
	if resume != nil {
		format--
		u.log.Warn("resuming the database's migration", "from", format, "to", latest)
	} else if !u.salvaged {
		u.log.Warn("migrating the database", "from", format, "to", latest)
		path, err := u.keepCopy(ctx, format)
		if err != nil {
			return fmt.Errorf("it must be copied before it is migrated, and is unchanged: %w", err)
		}
		u.log.Warn("kept a copy of the old database; to have it for longer than the first /forget or a week, move it to another folder", "copy", path)
	}
	for batches := 1; format < latest; batches++ {
		from, place := format, resume
		err := u.step(ctx, func(tx *Tx) {
			if format, resume = tx.migrate(from, place); !u.salvaged {
				copiesKind.Save(tx, copiesKey, copies{})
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
	tx.DeleteBucket(rebuilding) // its rows came from records that may now change
	for ; format < tx.Schema().Format(); format++ {
		tx.setFormat(format + 1)
		if resume = bytes.Clone(tx.Schema().Migrations[format-1](tx, resume)); resume != nil {
			tx.Put(Meta, migrationKey, resume)
			return format, resume
		}
	}
	tx.Delete(Meta, migrationKey)
	return format, nil
}

// layOut creates the buckets that the file lacks, and drops the indexes that the
// schema lacks, since nothing would keep them up to date.
func (tx *Tx) layOut() {
	tx.CreateBucket(indexVersions)
	undeclared := tx.indexVersions()
	for _, t := range tx.Schema().Tables {
		created := tx.CreateBucket(t.Bucket)
		if created && t.Bucket == Meta {
			tx.setFormat(tx.Schema().Format())
		}
		stale := tx.staleIndexes(t)
		if created {
			stale = t.Indexes
		}
		// With no records there is nothing to rebuild from.
		if !tx.Has(t.Bucket, nil) {
			for index, version := range stale {
				tx.clearIndex(index)
				tx.SetIndexVersion(index, version)
			}
		}
		for index := range t.Indexes {
			delete(undeclared, index)
		}
	}
	tx.ensureIdentity()
	for index := range undeclared {
		tx.DeleteBucket(index)
		tx.Delete(indexVersions, Key(index))
	}
}
