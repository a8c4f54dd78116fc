package store

import (
	"bytes"
	"iter"

	bolt "go.etcd.io/bbolt"

	"mancalabot/engine/match"
	"mancalabot/store/internal/boltfile"
)

// Tx is a transaction, valid until the function that was given it returns.
//
// Its methods return no errors. After the first failure they find nothing and
// write nothing, and the transaction as a whole fails with that error. A record
// that cannot be read is no failure: it is not found, and awaits [Store.SetAside].
type Tx struct {
	bolt *bolt.Tx
	// guard checks each page before bbolt reads it.
	guard *boltfile.Guard
	// draft is set in [Store.Decide], and takes the writes.
	draft  *draft
	store  *Store
	schema *schema
	err    error
	wrote  bool
	saved  *savedGames
	// suspects is told of each record that cannot be read.
	suspects *suspects
	// heartbeat is nil until it has been read.
	heartbeat *heartbeat
	// indexed holds the index rows that the file has for each game read or saved so far.
	indexed  map[match.ID][]indexRow
	onCommit []func()
	// queued lists the shows that were queued.
	queued []Show
	// attempts is how many calls of Attempt are running. While any is, each
	// change adds to undo the step that reverses it.
	attempts int
	undo     []func()
}

func (tx *Tx) run(fn func(*Tx) error) (err error) {
	if tx.err != nil {
		return tx.err
	}
	defer tx.recoverPanic(&err)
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
func (tx *Tx) get(b bucket, k key) (value []byte) {
	if in := tx.bucket(b); in != nil && tx.err == nil && tx.intact(tx.guard.Key(in, k)) {
		value = in.Get(k)
	}
	if tx.draft != nil && tx.err == nil {
		return tx.draft.get(b, k, value)
	}
	return value
}

func (tx *Tx) put(b bucket, k key, value []byte) {
	if tx.draft != nil {
		tx.draftValue(b, k, append([]byte{}, value...))
	} else if in := tx.bucket(b); tx.err == nil && tx.intact(tx.guard.Key(in, k)) {
		tx.wrote = true
		tx.logKey(in, k)
		tx.fail(in.Put(k, value))
	}
}

func (tx *Tx) delete(b bucket, k key) {
	if tx.draft != nil {
		tx.draftValue(b, k, nil)
	} else if in := tx.bucket(b); tx.err == nil && tx.intact(tx.guard.Deletion(in, k)) {
		tx.wrote = true
		tx.logKey(in, k)
		tx.fail(in.Delete(k))
	}
}

func (tx *Tx) sequence(b bucket) uint64 {
	if tx.draft != nil {
		return tx.draftSequence(b)
	}
	tx.wrote = true
	in := tx.bucket(b)
	n, err := in.NextSequence()
	tx.fail(err)
	tx.onUndo(func() { tx.fail(in.SetSequence(n - 1)) })
	return n
}

// scan yields the keys and values under prefix in order. The bucket must not change meanwhile.
func (tx *Tx) scan(b bucket, prefix key) iter.Seq2[key, []byte] {
	return tx.scanFrom(b, prefix, prefix)
}

// scanFrom is [Tx.scan] without the keys before start.
func (tx *Tx) scanFrom(b bucket, prefix, start key) iter.Seq2[key, []byte] {
	stored := func(yield func(key, []byte) bool) {
		in := tx.bucket(b)
		if in == nil || tx.err != nil {
			return
		}
		ahead, damage := tx.guard.Seek(in, start)
		if !tx.intact(damage) {
			return
		}
		c := in.Cursor()
		for k, v := c.Seek(start); k != nil && bytes.HasPrefix(k, prefix); k, v = c.Next() {
			if !yield(k, v) || tx.err != nil || !tx.intact(ahead.Pass(k)) {
				return
			}
		}
	}
	if tx.draft != nil {
		return tx.draft.scan(keyRange{b, string(prefix), string(start)}, stored)
	}
	return stored
}

// firstFrom returns the first key that is not before start, or nil.
func (tx *Tx) firstFrom(b bucket, start key) key {
	for k := range tx.scanFrom(b, nil, start) {
		return k
	}
	return nil
}

// has reports whether any key starts with prefix.
func (tx *Tx) has(b bucket, prefix key) bool {
	for range tx.scan(b, prefix) {
		return true
	}
	return false
}

// keys returns copies of the keys under prefix, for a caller that will change the bucket.
func (tx *Tx) keys(b bucket, prefix key) []key {
	var all []key
	for k := range tx.scan(b, prefix) {
		all = append(all, bytes.Clone(k))
	}
	return all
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
