package store

import (
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Attempt runs fn. If fn returns an error or panics, all that it wrote is undone,
// its [Tx.OnCommit] hooks are dropped, and the transaction goes on as it stood before.
// Attempts nest. A failure of the store itself still fails the whole transaction.
func (tx *Tx) Attempt(fn func() error) error {
	steps, hooks, shows := len(tx.undo), len(tx.onCommit), len(tx.queued)
	wrote, beat := tx.wrote, tx.heartbeat
	failed := true
	tx.attempts++
	defer func() {
		tx.attempts--
		if failed {
			for _, step := range slices.Backward(tx.undo[steps:]) {
				tx.fail(step())
			}
			tx.onCommit, tx.queued = tx.onCommit[:hooks], tx.queued[:shows]
			tx.wrote, tx.heartbeat = wrote, beat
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

// logKey notes how to restore a key that is about to change.
func (tx *Tx) logKey(b *bolt.Bucket, k key) {
	if tx.attempts == 0 {
		return
	}
	old := b.Get(k)
	tx.undo = append(tx.undo, func() error {
		if old == nil {
			return b.Delete(k)
		}
		return b.Put(k, old)
	})
}
