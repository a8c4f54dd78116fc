package kv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Bucket names a top-level bucket.
type Bucket string

// The buckets that every schema lists.
const (
	// Meta holds the format and the identity, and whatever else there is one of.
	Meta Bucket = "meta"
	// SetAside holds the records that could not be read, each under its [SetAsideKey].
	SetAside Bucket = "set_aside"
)

// Schema is what a release keeps in a file, and how it brings an older file up to date.
type Schema struct {
	Tables []Table
	// Migrations[0] takes format 1 to format 2, and so on.
	Migrations []Migration
	// Format1Indexes are those that a file of format 1 has, without saying so.
	Format1Indexes Versions
	// Main is the numbered kind that reports count. Its records are valid under no other key,
	// and Revision orders the versions of one, so that salvage can take them from any page.
	Main     Bucket
	Revision func(Record) int
	// KeepDamaged stores a record in [SetAside]. It has just been removed from its bucket and indexes.
	KeepDamaged func(*Tx, Damaged)
}

// Table is a [Kind] without its type parameter, for code that treats all kinds alike.
type Table struct {
	Bucket   Bucket
	Noun     string
	Key      []Part
	Required bool
	Indexes  Versions
	// Read decodes and validates a record.
	Read func(Key, []byte) (Record, error)
}

// Versions holds the version of each of some indexes.
type Versions map[Bucket]int

// Record is one decoded record. Its JSON is a line of a dump.
type Record struct {
	Bucket Bucket `json:"bucket"`
	Key    []any  `json:"key"`
	Value  any    `json:"value"`
	Rows   []Row  `json:"-"`
}

// MetaTable returns the table of [Meta]. check validates the values that are the caller's.
func MetaTable(check func(Key, []byte) error) Table {
	return (&Kind[string]{Bucket: Meta, Required: true, Key: []Part{WholePart}, Decode: func(k Key, data []byte) (string, error) {
		if bytes.Equal(k, copiesKey) {
			return string(data), json.Unmarshal(data, new(copies))
		}
		return string(data), check(k, data)
	}}).Table()
}

// Format is the version of the file's layout. Only a change in the meaning of
// stored bytes raises it: a new kind of record, or a changed index, does not.
func (s *Schema) Format() int { return len(s.Migrations) + 1 }

// Table returns the table of a bucket, if there is one.
func (s *Schema) Table(b Bucket) (Table, bool) {
	if i := slices.IndexFunc(s.Tables, func(t Table) bool { return t.Bucket == b }); i >= 0 {
		return s.Tables[i], true
	}
	return Table{}, false
}

// Name says which record a key is of, as in "game 12".
func (s *Schema) Name(b Bucket, k Key) string {
	if t, _ := s.Table(b); t.Noun != "" && len(k) == 8 {
		return fmt.Sprintf("%s %d", t.Noun, k.FirstNumber())
	}
	return fmt.Sprintf("%s %.80q", b, strings.TrimSuffix(string(k), "\x00"))
}

// Derives reports whether a bucket is made afresh from the records.
func (s *Schema) Derives(b Bucket) bool {
	return b == indexVersions || b == rebuilding || slices.ContainsFunc(s.Tables, func(t Table) bool { return t.Indexes[b] != 0 })
}

// Recognises reports whether a file is of this schema, however damaged, given which buckets it has.
func (s *Schema) Recognises(has func(Bucket) bool) bool {
	found := 0
	for _, t := range s.Tables {
		if t.Required && t.Bucket != Meta && has(t.Bucket) {
			found++
		}
	}
	return found >= 2
}
