package store

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
)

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
func load[T any](tx *Tx, b bucket, k key) (T, bool) {
	return decode(tx, b, k, tx.get(b, k), decodeJSON[T])
}

// decode reads a record's bytes, which may be nil. One that is damaged is not found, and becomes a suspect.
func decode[T any](tx *Tx, b bucket, k key, data []byte, read func(key, []byte) (T, error)) (value T, ok bool) {
	if data == nil {
		return value, false
	}
	value, err := read(k, data)
	if err != nil {
		tx.suspects.add(b, k)
		return *new(T), false
	}
	return value, true
}

// loadListed returns the numbered records that an index lists under prefix: up to limit, unless that is zero.
func loadListed[T any](tx *Tx, b, index bucket, prefix key, limit int) (found []T) {
	for row := range tx.scan(index, prefix) {
		if value, ok := load[T](tx, b, numbered(row.lastNumber())); ok {
			if found = append(found, value); len(found) == limit {
				break
			}
		}
	}
	return found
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
		tx.setAsideNow(*t, k)
	}
	if len(t.indexes) == 0 {
		return
	}
	rows := func(data []byte) []indexRow {
		if data == nil {
			return nil
		}
		r, err := t.read(k, data)
		if err != nil {
			tx.fail(fmt.Errorf("a record is damaged: %w", err))
		}
		return r.rows
	}
	tx.replaceRows(rows(tx.get(b, k)), rows(data))
}

// replaceRows writes only the index rows that differ: each one touched dirties a page.
func (tx *Tx) replaceRows(old, rows []indexRow) {
	for _, e := range old {
		if !slices.Contains(rows, e) {
			tx.delete(e.bucket, key(e.key))
		}
	}
	for _, e := range rows {
		if !slices.Contains(old, e) {
			tx.put(e.bucket, key(e.key), []byte{})
		}
	}
}
