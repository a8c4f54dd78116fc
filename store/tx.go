package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	bolt "go.etcd.io/bbolt"

	"mancalabot/engine/match"
)

// Tx is a transaction, valid until the function that was given it returns.
//
// Its methods return no errors. After the first failure they find nothing and
// write nothing, and the transaction as a whole fails with that error.
type Tx struct {
	bolt  *bolt.Tx
	err   error
	wrote bool
	saved *savedGames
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

func load[T any](tx *Tx, b bucket, k key) (T, bool) { return decode[T](tx, b, k, tx.get(b, k)) }

func decode[T any](tx *Tx, b bucket, k key, data []byte) (value T, ok bool) {
	if data == nil {
		return value, false
	}
	if err := json.Unmarshal(data, &value); err != nil {
		tx.fail(fmt.Errorf("%s %q is damaged: %w", b, k, err))
		return value, false
	}
	return value, true
}

func save[T any](tx *Tx, b bucket, k key, value T) []byte {
	data, err := json.Marshal(value)
	tx.fail(err)
	tx.put(b, k, data)
	return data
}

// key is built of parts that sort as they read: names end in a zero byte, and
// numbers are eight bytes, big-endian.
type key []byte

func named[T ~string](name T) key { return key(nil).name(string(name)) }

func numbered[T ~uint64](n T) key { return key(nil).number(uint64(n)) }

func (k key) name(s string) key { return append(append(k.copy(len(s)+1), s...), 0) }

func (k key) number(n uint64) key { return binary.BigEndian.AppendUint64(k.copy(8), n) }

// copy leaves room for one more part, since keys share their beginnings.
func (k key) copy(room int) key { return append(make(key, 0, len(k)+room), k...) }

func (k key) firstName() string {
	name, _, _ := bytes.Cut(k, []byte{0})
	return string(name)
}

// names returns the first n names of a key.
func (k key) names(n int) []string { return strings.SplitN(string(k), "\x00", n+1)[:n] }

// afterNames returns what follows the first n names of a key.
func (k key) afterNames(n int) key {
	for range n {
		_, k, _ = bytes.Cut(k, []byte{0})
	}
	return k
}

func (k key) firstNumber() uint64 { return binary.BigEndian.Uint64(k) }

// game returns the id with which a key ends.
func (k key) game() match.ID { return match.ID(k[len(k)-8:].firstNumber()) }
