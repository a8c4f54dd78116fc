package store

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
var sweepKey = key("sweep")

const (
	// sweepBatch is how many bytes of pages one transaction overwrites.
	sweepBatch = 256 << 10
	// readerPoll is how often a sweep looks whether older snapshots have been closed.
	readerPoll = 50 * time.Millisecond
)

func (tx *Tx) requestSweep() { tx.put(meta, sweepKey, []byte("due")) }

// Sweep does nothing unless somebody has been forgotten since the last sweep. It then overwrites with
// zeros the pages that no commit uses, since bbolt leaves old records there, and deletes the files that
// killed upkeep left. It waits for older snapshots, such as a backup's, and holds up no other
// transaction for long. If ctx ends or the process dies, the next call starts again.
func (s *Store) Sweep(ctx context.Context) error {
	due := false
	if err := s.View(func(tx *Tx) error { due = tx.get(meta, sweepKey) != nil; return nil }); err != nil || !due {
		return err
	}
	var commit int
	claim := func() []byte { return strconv.AppendInt(nil, int64(commit), 10) }
	err := s.Update(func(tx *Tx) error {
		commit = tx.bolt.ID()
		tx.put(meta, sweepKey, claim())
		return nil
	})
	if err != nil {
		return err
	}
	pages, err := s.zeroFreedBy(ctx, commit)
	if err != nil {
		return err
	}
	if err := s.removePartialFiles(); err != nil {
		return err
	}
	// bbolt syncs the file before it writes this commit's header, so the zeros reach the disk first.
	finished := false
	err = s.Update(func(tx *Tx) error {
		if bytes.Equal(tx.get(meta, sweepKey), claim()) {
			tx.delete(meta, sweepKey)
		}
		finished = tx.get(meta, sweepKey) == nil && !tx.has(forgetting, nil)
		return nil
	})
	if err == nil && finished {
		s.log.Info("erased from the file everybody who has sent /forget", "pages", pages)
	}
	return err
}

// zeroFreedBy overwrites the pages that have been free since a commit, and returns how many were not yet zero.
func (s *Store) zeroFreedBy(ctx context.Context, commit int) (zeroed int, err error) {
	var stale []boltfile.PageID
	err = s.Update(func(tx *Tx) error {
		// One more commit, and neither header leads to these pages.
		tx.wrote = true
		info, err := s.file.Stat()
		if err == nil {
			s.free.extend(boltfile.PageID(info.Size() / int64(s.pageSize)))
			stale = s.free.allStale(commit)
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	for s.readers.anyBefore(commit) {
		if err := sleep(ctx, readerPoll); err != nil {
			return 0, err
		}
	}
	slices.Sort(stale)
	page, zeros := make([]byte, s.pageSize), make([]byte, s.pageSize)
	for batch := range slices.Chunk(stale, sweepBatch/s.pageSize) {
		// Reading the pages first keeps the writer from waiting for the disk.
		for _, id := range batch {
			if _, err := s.file.ReadAt(page, s.offset(id)); err != nil {
				return zeroed, err
			}
		}
		start := time.Now()
		err := s.Update(func(tx *Tx) error {
			for _, id := range batch {
				if !s.free.isStale(id, commit) {
					continue // a commit has overwritten it
				}
				if !tx.confirmFree(id) {
					return nil
				}
				if _, err := s.file.ReadAt(page, s.offset(id)); err != nil {
					return err
				}
				if !bytes.Equal(page, zeros) {
					if _, err := s.file.WriteAt(zeros, s.offset(id)); err != nil {
						return err
					}
					// The commit syncs. A sync of our own could take an error that was meant for a commit.
					tx.wrote = true
					zeroed++
				}
				delete(s.free.stale, id)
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

func (s *Store) offset(id boltfile.PageID) int64 { return int64(id) * int64(s.pageSize) }

// confirmFree asks bbolt, whose list is in memory, since the one in the file may have been damaged.
func (tx *Tx) confirmFree(id boltfile.PageID) bool {
	info, err := tx.bolt.Page(int(id))
	if tx.fail(err); info != nil && info.Type != "free" {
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
