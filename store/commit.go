package store

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// View runs fn on a snapshot. A panic in fn comes back as an error.
func (s *Store) View(fn func(*Tx) error) error {
	return s.db.View(func(btx *bolt.Tx) error { return s.newTx(btx).run(fn) })
}

func (s *Store) newTx(btx *bolt.Tx) *Tx { return &Tx{bolt: btx, schema: s.schema, saved: s.saved} }

// write is one call of Update.
type write struct {
	fn   func(*Tx) error
	done chan error
}

// Update runs fn and returns once its changes are on disk. If fn fails or
// panics, none of them is.
//
// Calls that arrive during a commit share the next one, so a slow disk costs
// them one sync between them. When one of them fails the others run again: fn
// must be repeatable, and must not wait for anything.
func (s *Store) Update(fn func(*Tx) error) error { return s.await(s.enqueue(fn)) }

// UpdateWithin is [Store.Update] for a change that nobody is waiting to see. It
// waits up to maxDelay to share another caller's commit, which saves a sync of its own.
func (s *Store) UpdateWithin(maxDelay time.Duration, fn func(*Tx) error) error {
	w := s.enqueue(fn)
	if maxDelay <= 0 {
		return s.await(w)
	}
	select {
	case err := <-w.done:
		return err
	case <-time.After(maxDelay):
		return s.await(w)
	}
}

func (s *Store) enqueue(fn func(*Tx) error) *write {
	w := &write{fn, make(chan error, 1)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, w)
	return w
}

// await commits the queue, unless somebody else has committed w by the time the writer is free.
func (s *Store) await(w *write) error {
	select {
	case err := <-w.done:
		return err
	case s.writer <- struct{}{}:
	}
	s.mu.Lock()
	batch := s.queue
	s.queue = nil
	s.mu.Unlock()
	s.commit(batch)
	<-s.writer
	return <-w.done
}

// errUnchanged rolls back a transaction that wrote nothing, which saves its syncs.
var errUnchanged = errors.New("unchanged")

func (s *Store) commit(batch []*write) {
	for len(batch) > 0 {
		failed, err := s.try(batch)
		if failed < 0 {
			for _, w := range batch {
				w.done <- err
			}
			return
		}
		batch[failed].done <- err
		batch = slices.Delete(batch, failed, failed+1)
	}
}

// try commits batch. If one write caused a failure it returns that
// one's index, and otherwise -1.
func (s *Store) try(batch []*write) (failed int, err error) {
	failed = -1
	// bbolt panics on a damaged page, which must not leave the others waiting.
	defer recoverInto(&err)
	err = s.db.Update(func(btx *bolt.Tx) error {
		tx := s.newTx(btx)
		for i, w := range batch {
			if err := tx.run(w.fn); err != nil {
				failed = i
				return err
			}
		}
		if !tx.wrote {
			return errUnchanged
		}
		for _, fn := range tx.onCommit {
			btx.OnCommit(fn)
		}
		return nil
	})
	if errors.Is(err, errUnchanged) {
		return -1, nil
	}
	return failed, err
}

func recoverInto(err *error) {
	if v := recover(); v != nil {
		*err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
	}
}

// OnCommit arranges for fn to run once the transaction is on disk.
func (tx *Tx) OnCommit(fn func()) { tx.onCommit = append(tx.onCommit, fn) }
