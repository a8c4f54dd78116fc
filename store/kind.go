package store

import (
	"encoding/json"
	"fmt"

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

// indexRow is a row, and the index that it is in.
type indexRow struct {
	bucket bucket
	key    string
}

func indexRowsOf[T any](indexes []index[T], k key, value T) []indexRow {
	rows := make([]indexRow, 0, len(indexes))
	var in bucket
	add := func(start key) { rows = append(rows, indexRow{in, string(start) + string(k)}) }
	for _, ix := range indexes {
		in = ix.bucket
		ix.rows(value, add)
	}
	return rows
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

	rows  []indexRow
	check func(*Tx) error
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
	r := record{Bucket: d.bucket, Key: parts, Value: value, rows: indexRowsOf(d.indexes, k, value)}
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

// forgetByID is the forget of a kind whose key is a player's id.
func forgetByID(b bucket) func(*Tx, match.Player) {
	return func(tx *Tx, who match.Player) { remove(tx, b, named(who.ID)) }
}
