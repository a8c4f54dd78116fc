package store

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// kind declares one kind of record, whose values are of type T. Only bucket and key must be set.
type kind[T any] struct {
	bucket bucket
	// required is set for a bucket that every format has had, so that a file
	// without it is damaged. Any other is created when it is missing.
	required bool
	key      []keyPart
	// decode reads and validates a value. The default is plain JSON.
	decode  func(k key, data []byte) (T, error)
	indexes []index[T]
	// check looks for what decode cannot see: a record at odds with the rest of the file.
	check func(*Tx, T) error
	// forget removes all that these records hold about a player.
	forget func(*Tx, match.Player)
	// move gives a chat's records to its new id.
	move func(tx *Tx, from, to chat.ID)
}

// index is a bucket of empty values whose keys are derived from records.
type index[T any] struct {
	bucket bucket
	// version must change whenever rows would give a stored record other rows.
	// A file that has another version has the index rebuilt when it is opened.
	version int
	// rows calls add with the start of each row's key. The record's own key ends it.
	rows func(value T, add func(key))
}

// entry is one row of an index.
type entry struct {
	bucket bucket
	key    string
}

func entriesOf[T any](indexes []index[T], k key, value T) []entry {
	entries := make([]entry, 0, len(indexes))
	var in bucket
	add := func(start key) { entries = append(entries, entry{in, string(start) + string(k)}) }
	for _, ix := range indexes {
		in = ix.bucket
		ix.rows(value, add)
	}
	return entries
}

// table is a [kind] without its type parameter, for code that treats all kinds alike.
type table struct {
	bucket   bucket
	required bool
	key      []keyPart
	indexes  versions
	read     func(k key, data []byte) (record, error)
	forget   func(*Tx, match.Player)
	move     func(tx *Tx, from, to chat.ID)
}

// versions holds the version of each of some indexes.
type versions map[bucket]int

// record is one decoded record. Its JSON is a line of [Dump].
type record struct {
	Bucket bucket `json:"bucket"`
	Key    []any  `json:"key"`
	Value  any    `json:"value"`

	entries []entry
	check   func(*Tx) error
}

func declare[T any](d kind[T]) table {
	if d.decode == nil {
		d.decode = decodeJSON[T]
	}
	t := table{bucket: d.bucket, required: d.required, key: d.key, indexes: versions{}, read: d.read, forget: d.forget, move: d.move}
	for _, ix := range d.indexes {
		t.indexes[ix.bucket] = ix.version
	}
	return t
}

func (d kind[T]) read(k key, data []byte) (record, error) {
	parts, ok := k.split(d.key)
	if !ok {
		return record{}, fmt.Errorf("%s has the malformed key %q", d.bucket, k)
	}
	value, err := d.decode(k, data)
	if err != nil {
		return record{}, fmt.Errorf("%s %v: %w", d.bucket, parts, err)
	}
	r := record{Bucket: d.bucket, Key: parts, Value: value, entries: entriesOf(d.indexes, k, value)}
	if check := d.check; check != nil {
		r.check = func(tx *Tx) error { return check(tx, r.Value.(T)) }
	}
	return r, nil
}

func decodeJSON[T any](_ key, data []byte) (value T, err error) {
	err = json.Unmarshal(data, &value)
	return value, err
}

func decodeText(_ key, data []byte) (string, error) { return string(data), nil }

func decodeName(_ key, data []byte) (string, error) { return key(data).firstName(), nil }

// records yields every record outside the indexes, or why it cannot be read.
func (tx *Tx) records() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		for _, t := range tx.schema.tables {
			for k, data := range tx.scan(t.bucket, nil) {
				if !yield(t.read(k, data)) {
					return
				}
			}
		}
	}
}

// load returns a record, if there is one.
func load[T any](tx *Tx, b bucket, k key) (T, bool) { return decode[T](tx, b, k, tx.get(b, k)) }

func decode[T any](tx *Tx, b bucket, k key, data []byte) (value T, ok bool) {
	if data == nil {
		return value, false
	}
	value, err := decodeJSON[T](k, data)
	if err != nil {
		tx.suspects.add(b, k)
		return *new(T), false
	}
	return value, true
}

// save stores a record, and brings its indexes up to date.
func save[T any](tx *Tx, b bucket, k key, value T) {
	data, err := json.Marshal(value)
	tx.fail(err)
	tx.reindex(b, k, data)
	tx.put(b, k, data)
}

// remove deletes a record and its rows in the indexes.
func remove(tx *Tx, b bucket, k key) {
	tx.reindex(b, k, nil)
	tx.delete(b, k)
}

// reindex replaces the rows of the record stored under k with those of data, which may be nil.
// A damaged record is set aside first, so that its bytes are kept.
func (tx *Tx) reindex(b bucket, k key, data []byte) {
	t := tx.schema.table(b)
	if len(t.indexes) > 0 || tx.suspects.has(b, k) {
		tx.rescue(*t, k)
	}
	if len(t.indexes) == 0 {
		return
	}
	entries := func(data []byte) []entry {
		if data == nil {
			return nil
		}
		r, err := t.read(k, data)
		if err != nil {
			tx.fail(fmt.Errorf("a record is damaged: %w", err))
		}
		return r.entries
	}
	tx.replaceRows(entries(tx.get(b, k)), entries(data))
}

// replaceRows writes only the index rows that differ: each one touched dirties a page.
func (tx *Tx) replaceRows(old, entries []entry) {
	for _, e := range old {
		if !slices.Contains(entries, e) {
			tx.delete(e.bucket, key(e.key))
		}
	}
	for _, e := range entries {
		if !slices.Contains(old, e) {
			tx.put(e.bucket, key(e.key), []byte{})
		}
	}
}
