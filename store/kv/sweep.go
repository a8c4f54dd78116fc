package kv

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"time"

	"mancalabot/store/internal/boltfile"
)

// sweepKey is in the file while freed pages may name somebody who has been forgotten.
// A sweep claims it with its own number, and deletes it unless it has been set again.
var sweepKey = Key("sweep")

const (
	// sweepBatch is how many bytes of pages one transaction overwrites.
	sweepBatch = 256 << 10
	// readerPoll is how often a sweep looks whether older snapshots have been closed.
	readerPoll = 50 * time.Millisecond
)

// RequestSweep asks that what has been deleted so far be left nowhere on the disk:
// see [DB.Sweep] and [DB.ExpireCopies].
func (tx *Tx) RequestSweep() {
	tx.Put(Meta, sweepKey, []byte("due"))
	if kept, found := copiesKind.Load(tx, copiesKey); found && !kept.Forgotten {
		kept.Forgotten = true
		copiesKind.Save(tx, copiesKey, kept)
	}
}

// Sweep does nothing unless [Tx.RequestSweep] has been called since the last sweep. It then overwrites with
// zeros the pages that no commit uses, since bbolt leaves old records there, and deletes the files that
// killed upkeep left. It waits for older snapshots, such as a backup's, and holds up no other
// transaction for long. If ctx ends or the process dies, the next call starts again.
// It logs that the erasure is done, unless more reports that other records are still to be deleted.
func (db *DB) Sweep(ctx context.Context, more func(*Tx) bool) error {
	due := false
	if err := db.View(func(tx *Tx) error { due = tx.Get(Meta, sweepKey) != nil; return nil }); err != nil || !due {
		return err
	}
	var commit int
	claim := func() []byte { return strconv.AppendInt(nil, int64(commit), 10) }
	err := db.Update(func(tx *Tx) error {
		commit = tx.bolt.ID()
		tx.Put(Meta, sweepKey, claim())
		return nil
	})
	if err != nil {
		return err
	}
	pages, err := db.zeroFreedBy(ctx, commit)
	if err != nil {
		return err
	}
	if err := db.removePartialFiles(); err != nil {
		return err
	}
	// bbolt syncs the file before it writes this commit's header, so the zeros reach the disk first.
	finished := false
	err = db.Update(func(tx *Tx) error {
		if bytes.Equal(tx.Get(Meta, sweepKey), claim()) {
			tx.Delete(Meta, sweepKey)
		}
		finished = tx.Get(Meta, sweepKey) == nil && !more(tx)
		return nil
	})
	if err == nil && finished {
		db.log.Info("erased from the file everybody who has sent /forget", "pages", pages)
	}
	return err
}

// zeroFreedBy overwrites the pages that have been free since a commit, and returns how many were not yet zero.
func (db *DB) zeroFreedBy(ctx context.Context, commit int) (zeroed int, err error) {
	var stale []boltfile.PageID
	err = db.Update(func(tx *Tx) error {
		// One more commit, and neither header leads to these pages.
		tx.wrote = true
		info, err := db.file.Stat()
		if err == nil {
			db.free.extend(boltfile.PageID(info.Size() / int64(db.pageSize)))
			stale = db.free.allStale(commit)
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	for db.readers.anyBefore(commit) {
		if err := sleep(ctx, readerPoll); err != nil {
			return 0, err
		}
	}
	slices.Sort(stale)
	page, zeros := make([]byte, db.pageSize), make([]byte, db.pageSize)
	for batch := range slices.Chunk(stale, sweepBatch/db.pageSize) {
		// Reading the pages first keeps the writer from waiting for the disk.
		for _, id := range batch {
			if _, err := db.file.ReadAt(page, db.offset(id)); err != nil {
				return zeroed, err
			}
		}
		start := time.Now()
		err := db.Update(func(tx *Tx) error {
			for _, id := range batch {
				if !db.free.isStale(id, commit) {
					continue // a commit has overwritten it
				}
				if !tx.confirmFree(id) {
					return nil
				}
				if _, err := db.file.ReadAt(page, db.offset(id)); err != nil {
					return err
				}
				if !bytes.Equal(page, zeros) {
					if _, err := db.file.WriteAt(zeros, db.offset(id)); err != nil {
						return err
					}
					// The commit syncs. A sync of our own could take an error that was meant for a commit.
					tx.wrote = true
					zeroed++
				}
				delete(db.free.stale, id)
			}
			return nil
		})
		if err != nil {
			return zeroed, err
		}
		if err := sleep(ctx, time.Since(start)); err != nil {
			return zeroed, err
		}
	}
	return zeroed, nil
}

func (db *DB) offset(id boltfile.PageID) int64 { return int64(id) * int64(db.pageSize) }

// confirmFree asks bbolt, whose list is in memory, since the one in the file may have been damaged.
func (tx *Tx) confirmFree(id boltfile.PageID) bool {
	info, err := tx.bolt.Page(int(id))
	if tx.Fail(err); info != nil && info.Type != "free" {
		tx.intact(boltfile.Damage("the list of free pages names one that is in use"))
	}
	return tx.err == nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
