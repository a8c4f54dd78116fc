package kv

import (
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Attempt runs fn. If fn returns an error or panics, all that it wrote is undone,
// its [Tx.OnCommit] hooks are dropped, and the transaction goes on as it stood before.
// Attempts nest. A failure of the database itself still fails the whole transaction.
func (tx *Tx) Attempt(fn func() error) error {
	steps, hooks, wrote := len(tx.undo), len(tx.onCommit), tx.wrote
	failed := true
	tx.attempts++
	defer func() {
		tx.attempts--
		if failed {
			for _, step := range slices.Backward(tx.undo[steps:]) {
				step()
			}
			tx.onCommit, tx.wrote = tx.onCommit[:hooks], wrote
		}
		// An outer attempt may yet have to undo what this one kept.
		if failed || tx.attempts == 0 {
			tx.undo = tx.undo[:steps]
		}
	}()
	err := fn()
	if tx.err != nil {
		return tx.err
	}
	failed = err != nil
	return err
}

// onUndo notes how to reverse a change, should the attempt that made it fail.
func (tx *Tx) onUndo(step func()) {
	if tx.attempts > 0 {
		tx.undo = append(tx.undo, step)
	}
}

// logKey notes how to restore a key that is about to change.
func (tx *Tx) logKey(b *bolt.Bucket, k Key) {
	if tx.attempts == 0 {
		return
	}
	if old := b.Get(k); old == nil {
		tx.onUndo(func() { tx.Fail(b.Delete(k)) })
	} else {
		tx.onUndo(func() { tx.Fail(b.Put(k, old)) })
	}
}
