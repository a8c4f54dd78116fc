package kv

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/store/internal/boltfile"
)

// View runs fn on a snapshot. A panic in fn comes back as an error.
func (db *DB) View(fn func(*Tx) error) error {
	return db.view(func(btx *bolt.Tx) error { return db.newTx(btx).run(fn) })
}

func (db *DB) view(fn func(*bolt.Tx) error) (err error) {
	if err := db.Err(); err != nil {
		return err
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer db.recoverDamage(&err)
	return db.readers.view(db.bolt, func(btx *bolt.Tx) error {
		// bbolt shows a commit to readers before its last sync, which may yet fail.
		if c := db.syncing.Load(); c != nil && c.id == btx.ID() {
			<-c.done
		}
		if err := db.Err(); err != nil {
			return err
		}
		return fn(btx)
	})
}

func (db *DB) newTx(btx *bolt.Tx) *Tx {
	tx := &Tx{db: db, bolt: btx, buckets: map[Bucket]*bolt.Bucket{}}
	var damage error
	tx.guard, damage = boltfile.NewGuard(btx)
	tx.intact(damage)
	return tx
}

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
func (db *DB) Update(fn func(*Tx) error) error { return db.await(db.enqueue(fn)) }

// UpdateWithin is [DB.Update] for a change that nobody is waiting to see. It
// waits up to maxDelay to share another caller's commit, which saves a sync of its own.
func (db *DB) UpdateWithin(maxDelay time.Duration, fn func(*Tx) error) error {
	w := db.enqueue(fn)
	if maxDelay <= 0 {
		return db.await(w)
	}
	select {
	case err := <-w.done:
		return err
	case <-time.After(maxDelay):
		return db.await(w)
	}
}

func (db *DB) enqueue(fn func(*Tx) error) *write {
	w := &write{fn, make(chan error, 1)}
	db.mu.Lock()
	defer db.mu.Unlock()
	db.queue = append(db.queue, w)
	return w
}

// await commits the queue, unless somebody else has committed w by the time the writer is free.
func (db *DB) await(w *write) error {
	select {
	case err := <-w.done:
		return err
	case db.writer <- struct{}{}:
	}
	db.mu.Lock()
	batch := db.queue
	db.queue = nil
	db.mu.Unlock()
	db.commit(batch)
	<-db.writer
	return <-w.done
}

func (db *DB) commit(batch []*write) {
	if db.onHold != nil {
		defer db.onHold()()
	}
	for len(batch) > 0 {
		failed, err := db.tryCommit(batch)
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

// tryCommit commits batch. If one write caused a failure it returns that
// one's index, and otherwise -1.
func (db *DB) tryCommit(batch []*write) (failed int, err error) {
	failed = -1
	if err := db.Err(); err != nil {
		return -1, err
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer db.recoverDamage(&err)
	btx, err := db.bolt.Begin(true)
	if err != nil {
		return -1, err
	}
	defer btx.Rollback() //nolint:errcheck // it fails only after a commit
	tx := db.newTx(btx)
	if tx.err == nil {
		db.free.follow(btx.ID()-1, tx.guard.Free(), tx.guard.End())
	}
	for i, w := range batch {
		if err := tx.run(w.fn); err != nil {
			return i, err
		}
	}
	if !tx.wrote { // rolling back saves the syncs
		return -1, nil
	}
	if err := db.sync(btx); err != nil {
		return -1, err
	}
	defer tx.recoverPanic(&err)
	for _, fn := range tx.onCommit {
		fn()
	}
	return -1, nil
}

// pendingCommit is a commit that is not known to be on disk until done is closed.
type pendingCommit struct {
	id   int
	done chan struct{}
}

// sync commits btx. A failure before its meta page is written changes nothing. After
// that nobody knows which commit the disk has, and writing on could damage both.
func (db *DB) sync(btx *bolt.Tx) (err error) {
	if err := db.Err(); err != nil {
		return err
	}
	c := &pendingCommit{btx.ID(), make(chan struct{})}
	db.syncing.Store(c)
	defer close(c.done)
	defer db.recoverDamage(&err)
	if err = db.commitTx(btx); err == nil {
		return nil
	}
	db.free.distrust()
	var newest int
	switch unmapped := db.bolt.View(func(after *bolt.Tx) error { newest = after.ID(); return nil }); {
	case unmapped != nil:
		return db.halt(fmt.Errorf("it has outgrown its map (%w); raise ulimit -v, and start again", err))
	case newest == c.id:
		return db.halt(fmt.Errorf("the disk did not confirm a write (%w); see to the disk, run mancalabot db check, and start again", err))
	}
	return err
}

// OnCommit arranges for fn to run once the transaction is on disk.
func (tx *Tx) OnCommit(fn func()) { tx.onCommit = append(tx.onCommit, fn) }
