package kv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
)

// Transaction is a [Tx], or anything that wraps one.
type Transaction interface{ KV() *Tx }

// Kind declares one kind of record, whose values are of type T and are stored as JSON.
// Only Bucket must be set. A record that cannot be decoded or is not valid is never
// found, and awaits [DB.SetAside].
type Kind[T any] struct {
	Bucket Bucket
	// Noun is set if the records are numbered by [Kind.NextNumber], and names one, as in "game 12".
	Noun string
	// Key is the shape of the keys. The default is a number if there is a Noun, and otherwise a name.
	Key []Part
	// Required is set for a bucket that every format has had, so that a file
	// without it is damaged. Any other is created when it is missing.
	Required bool
	// Validate rejects what no release writes, so that damage is an error here and not a panic further on.
	Validate func(T, Key) error
	// Decode, if set, takes the place of JSON when a record is read.
	Decode  func(Key, []byte) (T, error)
	Indexes []Index[T]
	// Clone is set for a kind that is slow to decode or often read, and has its latest records cached.
	// It must copy whatever callers change in place.
	Clone func(T) T
}

// Index is a bucket of empty values whose keys are derived from records.
type Index[T any] struct {
	Bucket Bucket
	// Version must change whenever Rows would give a stored record other rows.
	// A file that has another version has the index rebuilt when it is opened.
	Version int
	// Rows calls add with the start of each row's key. The record's own key ends it.
	Rows func(value T, add func(Key))
}

// Row is a row, and the index that it is in.
type Row struct {
	Index Bucket
	Key   string
}

// Load returns a record, if there is one.
func (k *Kind[T]) Load(tx Transaction, key Key) (T, bool) {
	value, _, ok := k.decode(tx.KV(), key, tx.KV().Get(k.Bucket, key))
	return value, ok
}

// Scan yields the records whose keys start with prefix, in order. The bucket must not change meanwhile.
func (k *Kind[T]) Scan(tx Transaction, prefix Key) iter.Seq2[Key, T] {
	return func(yield func(Key, T) bool) {
		for key, data := range tx.KV().Scan(k.Bucket, prefix) {
			if value, _, ok := k.decode(tx.KV(), key, data); ok && !yield(key, value) {
				return
			}
		}
	}
}

// Listed yields the numbered records that an index lists under prefix. The index must not change meanwhile.
func (k *Kind[T]) Listed(tx Transaction, index Bucket, prefix Key) iter.Seq[T] {
	return func(yield func(T) bool) {
		for row := range tx.KV().Scan(index, prefix) {
			if value, ok := k.Load(tx, Numbered(row.LastNumber())); ok && !yield(value) {
				return
			}
		}
	}
}

// First returns the first record of [Kind.Listed].
func (k *Kind[T]) First(tx Transaction, index Bucket, prefix Key) (first T, ok bool) {
	for value := range k.Listed(tx, index, prefix) {
		return value, true
	}
	return first, false
}

// NextNumber returns a number that no record has had.
func (k *Kind[T]) NextNumber(tx Transaction) uint64 { return tx.KV().NextNumber(k.Bucket) }

// Save stores a record, and brings its indexes up to date. One that is not valid fails the transaction.
func (k *Kind[T]) Save(in Transaction, key Key, value T) {
	tx := in.KV()
	data, err := json.Marshal(value)
	if err == nil && k.Validate != nil {
		err = k.Validate(value, key)
	}
	if err != nil {
		tx.Fail(fmt.Errorf("cannot save %s: %w", tx.Schema().Name(k.Bucket, key), err))
		return
	}
	rows := k.rows(key, value)
	tx.replaceRows(k.storedRows(tx, key), rows)
	tx.Put(k.Bucket, key, data)
	if k.Clone != nil {
		tx.db.cache.Add(place{k.Bucket, string(key)}, cached{data, k.Clone(value), rows})
	}
}

// Remove deletes a record and its rows in the indexes.
func (k *Kind[T]) Remove(tx Transaction, key Key) {
	tx.KV().replaceRows(k.storedRows(tx.KV(), key), nil)
	tx.KV().Delete(k.Bucket, key)
}

// storedRows returns the rows of a record that is about to be replaced. One that is
// damaged is set aside first, so that its bytes are kept.
func (k *Kind[T]) storedRows(tx *Tx, key Key) []Row {
	if len(k.Indexes) == 0 && !tx.db.suspects.has(k.Bucket, key) {
		return nil
	}
	data := tx.Get(k.Bucket, key)
	value, rows, ok := k.decode(tx, key, data)
	if !ok && data != nil {
		tx.SetAsideNow(k.Bucket, key)
		// The schema may have put a new record in its place.
		value, rows, ok = k.decode(tx, key, tx.Get(k.Bucket, key))
	}
	if ok && rows == nil {
		return k.rows(key, value)
	}
	return rows
}

// cached is a decoded record. It counts only while the file holds the same bytes,
// so a rollback or an older snapshot cannot make it wrong.
type cached struct {
	data  []byte
	value any
	rows  []Row
}

// decode reads a record's bytes, which may be nil. It returns the rows too, if they are cached.
func (k *Kind[T]) decode(tx *Tx, key Key, data []byte) (value T, rows []Row, ok bool) {
	if data == nil {
		return value, nil, false
	}
	if k.Clone != nil {
		if c, ok := tx.db.cache.Peek(place{k.Bucket, string(key)}); ok && bytes.Equal(c.data, data) {
			return k.Clone(c.value.(T)), c.rows, true
		}
	}
	_, value, err := k.read(key, data)
	if err != nil {
		tx.db.suspects.add(k.Bucket, key)
		return *new(T), nil, false
	}
	if k.Clone != nil && tx.Writable() { // saving it will need its old rows
		tx.db.cache.Add(place{k.Bucket, string(key)}, cached{bytes.Clone(data), k.Clone(value), nil})
	}
	return value, nil, true
}

// read returns the parts of a record's key, and its value.
func (k *Kind[T]) read(key Key, data []byte) (parts []any, value T, err error) {
	parts, ok := key.Split(k.shape())
	switch {
	case !ok:
		return nil, value, fmt.Errorf("%s has the malformed key %q", k.Bucket, key)
	case k.Decode != nil:
		value, err = k.Decode(key, data)
	default:
		err = json.Unmarshal(data, &value)
	}
	if err == nil && k.Validate != nil {
		err = k.Validate(value, key)
	}
	if err != nil {
		err = fmt.Errorf("%s %v: %w", k.Bucket, parts, err)
	}
	return parts, value, err
}

func (k *Kind[T]) rows(key Key, value T) []Row {
	rows := make([]Row, 0, len(k.Indexes))
	var in Bucket
	add := func(start Key) { rows = append(rows, Row{in, string(start) + string(key)}) }
	for _, index := range k.Indexes {
		in = index.Bucket
		index.Rows(value, add)
	}
	return rows
}

func (k *Kind[T]) shape() []Part {
	switch {
	case k.Key != nil:
		return k.Key
	case k.Noun != "":
		return []Part{NumberPart}
	}
	return []Part{NamePart}
}

// Table returns the kind as a [Schema] lists it.
func (k *Kind[T]) Table() Table {
	t := Table{Bucket: k.Bucket, Noun: k.Noun, Key: k.shape(), Required: k.Required, Indexes: Versions{}}
	for _, index := range k.Indexes {
		t.Indexes[index.Bucket] = index.Version
	}
	t.Read = func(key Key, data []byte) (Record, error) {
		parts, value, err := k.read(key, data)
		if err != nil {
			return Record{}, err
		}
		return Record{k.Bucket, parts, value, k.rows(key, value)}, nil
	}
	return t
}

// replaceRows writes only the rows that differ: each one touched dirties a page. It leaves
// out an index that does not exist yet, as during a migration, since that is built afterwards.
func (tx *Tx) replaceRows(old, rows []Row) {
	for _, row := range old {
		if !slices.Contains(rows, row) && tx.bucket(row.Index) != nil {
			tx.Delete(row.Index, Key(row.Key))
		}
	}
	for _, row := range rows {
		if !slices.Contains(old, row) && tx.bucket(row.Index) != nil {
			tx.Put(row.Index, Key(row.Key), []byte{})
		}
	}
}
