package kv

import (
	"bytes"
	"iter"

	bolt "go.etcd.io/bbolt"

	"mancalabot/store/internal/boltfile"
)

// Tx is a transaction, valid until the function that was given it returns.
//
// Its methods return no errors. After the first failure they find nothing and
// write nothing, and the transaction as a whole fails with that error.
type Tx struct {
	db      *DB
	bolt    *bolt.Tx
	buckets map[Bucket]*bolt.Bucket
	// guard checks each page before bbolt reads it.
	guard *boltfile.Guard
	// draft is set in [DB.Decide], and takes the writes.
	draft    *draft
	err      error
	wrote    bool
	onCommit []func()
	// attempts is how many calls of Attempt are running. While any is, each
	// change adds to undo the step that reverses it.
	attempts int
	undo     []func()
}

// KV implements [Transaction].
func (tx *Tx) KV() *Tx { return tx }

// Schema returns the one that the file was opened with.
func (tx *Tx) Schema() *Schema { return tx.db.schema }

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

// Fail makes the transaction fail, unless err is nil.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// bucket returns nil for one that an older file, opened only to be read, lacks.
func (tx *Tx) bucket(b Bucket) *bolt.Bucket {
	if tx.bolt.Writable() {
		return tx.bolt.Bucket([]byte(b))
	}
	// In a snapshot, bbolt would search for it and allocate it at each call.
	opened, known := tx.buckets[b]
	if !known {
		opened = tx.bolt.Bucket([]byte(b))
		tx.buckets[b] = opened
	}
	return opened
}

// Get returns bytes that are valid only inside the transaction.
func (tx *Tx) Get(b Bucket, k Key) []byte {
	if tx.draft != nil && tx.err == nil {
		return tx.draft.get(b, k, tx.stored)
	}
	return tx.stored(b, k)
}

func (tx *Tx) stored(b Bucket, k Key) []byte {
	if in := tx.bucket(b); in != nil && tx.err == nil && tx.intact(tx.guard.Key(in, k)) {
		return in.Get(k)
	}
	return nil
}

// Put stores bytes as they are. [Kind.Save] keeps the indexes too.
func (tx *Tx) Put(b Bucket, k Key, value []byte) {
	if tx.draft != nil {
		tx.draftValue(b, k, append([]byte{}, value...))
	} else if in := tx.bucket(b); tx.err == nil && tx.intact(tx.guard.Key(in, k)) {
		tx.wrote = true
		tx.logKey(in, k)
		tx.Fail(in.Put(k, value))
	}
}

// Delete removes a key. [Kind.Remove] keeps the indexes too.
func (tx *Tx) Delete(b Bucket, k Key) {
	if tx.draft != nil {
		tx.draftValue(b, k, nil)
	} else if in := tx.bucket(b); tx.err == nil && tx.intact(tx.guard.Deletion(in, k)) {
		tx.wrote = true
		tx.logKey(in, k)
		tx.Fail(in.Delete(k))
	}
}

// NextNumber raises a bucket's counter, and returns it.
func (tx *Tx) NextNumber(b Bucket) uint64 {
	if tx.draft != nil {
		return tx.draftSequence(b)
	}
	tx.wrote = true
	in := tx.bucket(b)
	n, err := in.NextSequence()
	tx.Fail(err)
	tx.onUndo(func() { tx.Fail(in.SetSequence(n - 1)) })
	return n
}

// Scan yields the keys and values under prefix in order. The bucket must not change meanwhile.
func (tx *Tx) Scan(b Bucket, prefix Key) iter.Seq2[Key, []byte] {
	return tx.ScanFrom(b, prefix, prefix)
}

// ScanFrom is [Tx.Scan] without the keys before start.
func (tx *Tx) ScanFrom(b Bucket, prefix, start Key) iter.Seq2[Key, []byte] {
	stored := func(yield func(Key, []byte) bool) {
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

// FirstFrom returns the first key that is not before start, or nil.
func (tx *Tx) FirstFrom(b Bucket, start Key) Key {
	for k := range tx.ScanFrom(b, nil, start) {
		return k
	}
	return nil
}

// Has reports whether any key starts with prefix.
func (tx *Tx) Has(b Bucket, prefix Key) bool {
	for range tx.Scan(b, prefix) {
		return true
	}
	return false
}

// Keys returns copies of the keys under prefix, for a caller that will change the bucket.
func (tx *Tx) Keys(b Bucket, prefix Key) []Key {
	var all []Key
	for k := range tx.Scan(b, prefix) {
		all = append(all, bytes.Clone(k))
	}
	return all
}

// CreateBucket makes sure of a bucket, and reports whether the bucket was missing.
func (tx *Tx) CreateBucket(b Bucket) bool {
	if tx.bucket(b) != nil {
		return false
	}
	tx.wrote = true
	_, err := tx.bolt.CreateBucket([]byte(b))
	tx.Fail(err)
	return true
}

// DeleteBucket removes a bucket, if there is one.
func (tx *Tx) DeleteBucket(b Bucket) {
	for range tx.Scan(b, nil) { // has the guard check each page that bbolt will free
		continue
	}
	if tx.bucket(b) != nil && tx.err == nil {
		tx.wrote = true
		tx.Fail(tx.bolt.DeleteBucket([]byte(b)))
	}
}
