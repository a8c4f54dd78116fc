package store

import (
	"bytes"
	"iter"

	bolt "go.etcd.io/bbolt"

	"mancalabot/engine/match"
)

// Tx is a transaction, valid until the function that was given it returns.
//
// Its methods return no errors. After the first failure they find nothing and
// write nothing, and the transaction as a whole fails with that error.
type Tx struct {
	bolt   *bolt.Tx
	schema *schema
	err    error
	wrote  bool
	saved  *savedGames
	// heartbeat is nil until it has been read.
	heartbeat *heartbeat
	// indexed holds the index rows that the file has for each game read or saved so far.
	indexed  map[match.ID][]entry
	onCommit []func()
	// attempts is how many calls of Attempt are running. While any is, each
	// change adds to undo the step that reverses it.
	attempts int
	undo     []func() error
}

func (tx *Tx) run(fn func(*Tx) error) (err error) {
	defer recoverInto(&err)
	err = fn(tx)
	if tx.err != nil {
		return tx.err
	}
	return err
}

func (tx *Tx) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// bucket returns nil for one that an older file, opened only to be read, lacks.
func (tx *Tx) bucket(b bucket) *bolt.Bucket { return tx.bolt.Bucket([]byte(b)) }

// get returns bytes that are valid only inside the transaction.
func (tx *Tx) get(b bucket, k key) []byte {
	if in := tx.bucket(b); in != nil && tx.err == nil {
		return in.Get(k)
	}
	return nil
}

func (tx *Tx) put(b bucket, k key, value []byte) {
	if tx.err == nil {
		tx.wrote = true
		in := tx.bucket(b)
		tx.logKey(in, k)
		tx.fail(in.Put(k, value))
	}
}

func (tx *Tx) delete(b bucket, k key) {
	if tx.err == nil {
		tx.wrote = true
		in := tx.bucket(b)
		tx.logKey(in, k)
		tx.fail(in.Delete(k))
	}
}

func (tx *Tx) sequence(b bucket) uint64 {
	tx.wrote = true
	in := tx.bucket(b)
	n, err := in.NextSequence()
	tx.fail(err)
	if tx.attempts > 0 {
		tx.undo = append(tx.undo, func() error { return in.SetSequence(n - 1) })
	}
	return n
}

// scan yields the entries under prefix in order. The bucket must not change meanwhile.
func (tx *Tx) scan(b bucket, prefix key) iter.Seq2[key, []byte] {
	return func(yield func(key, []byte) bool) {
		in := tx.bucket(b)
		if in == nil {
			return
		}
		c := in.Cursor()
		for k, v := c.Seek(prefix); tx.err == nil && k != nil && bytes.HasPrefix(k, prefix); k, v = c.Next() {
			if !yield(k, v) {
				return
			}
		}
	}
}

// has reports whether any key starts with prefix.
func (tx *Tx) has(b bucket, prefix key) bool {
	for range tx.scan(b, prefix) {
		return true
	}
	return false
}
