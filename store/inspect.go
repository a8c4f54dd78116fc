package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"runtime/debug"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/engine/match"
)

// Format returns the newest format of file that this release reads.
func Format() int { return format }

// layout says how to read a bucket's records.
type layout struct {
	key   []keyPart
	value func(tx *Tx, k key, data []byte) (any, error)
}

// layouts has a row for every bucket but the indexes. Check and Dump work from it.
var layouts = map[bucket]layout{
	meta:     {[]keyPart{wholePart}, textValue},
	games:    {[]keyPart{numberPart}, gameValue},
	chats:    {[]keyPart{namePart}, jsonValue[Chat]},
	habits:   {[]keyPart{namePart}, jsonValue[match.Habits]},
	people:   {[]keyPart{namePart}, jsonValue[Person]},
	outbox:   {[]keyPart{namePart, kindPart, numberPart}, jsonValue[requests]},
	boards:   {[]keyPart{namePart, numberPart}, jsonValue[[]Board]},
	jobs:     {[]keyPart{namePart, namePart, numberPart}, jsonValue[time.Time]},
	events:   {[]keyPart{namePart}, textValue},
	eventLog: {[]keyPart{numberPart}, nameValue},
}

// keyPart reads one part from the front of a key.
type keyPart func(k key) (part any, rest key, ok bool)

func wholePart(k key) (any, key, bool) { return string(k), nil, true }

func namePart(k key) (any, key, bool) {
	name, rest, ok := bytes.Cut(k, []byte{0})
	return string(name), rest, ok
}

// kindPart reads the kind of a subject, which is left out for a game.
func kindPart(k key) (any, key, bool) {
	if len(k) == 8 {
		return nil, k, true
	}
	return namePart(k)
}

func numberPart(k key) (any, key, bool) {
	if len(k) < 8 {
		return nil, nil, false
	}
	return k.firstNumber(), k[8:], true
}

func textValue(_ *Tx, _ key, data []byte) (any, error) { return string(data), nil }

func nameValue(_ *Tx, _ key, data []byte) (any, error) { return key(data).firstName(), nil }

func jsonValue[T any](_ *Tx, _ key, data []byte) (any, error) {
	var value T
	err := json.Unmarshal(data, &value)
	return value, err
}

func gameValue(tx *Tx, k key, _ []byte) (any, error) { return tx.gameAlone(k.game()) }

// gameAlone reads a game whose damage must not fail the whole transaction.
func (tx *Tx) gameAlone(id match.ID) (Game, error) {
	own := &Tx{bolt: tx.bolt}
	g, _ := own.stored(id)
	return g, own.err
}

// record is one decoded entry of a bucket.
type record struct {
	Bucket bucket `json:"bucket"`
	Key    []any  `json:"key"`
	Value  any    `json:"value"`
}

// records yields every record outside the indexes, or why it cannot be read.
func (tx *Tx) records() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		for _, b := range buckets {
			if slices.Contains(indexes, b) {
				continue
			}
			for k, data := range tx.scan(b, nil) {
				if !yield(tx.readRecord(b, k, data)) {
					return
				}
			}
		}
	}
}

func (tx *Tx) readRecord(b bucket, k key, data []byte) (record, error) {
	r, rest, ok := record{Bucket: b}, k, true
	for _, read := range layouts[b].key {
		var part any
		if part, rest, ok = read(rest); !ok {
			break
		}
		if part != nil {
			r.Key = append(r.Key, part)
		}
	}
	if !ok || len(rest) > 0 {
		return r, fmt.Errorf("%s has the malformed key %q", b, k)
	}
	var err error
	if r.Value, err = layouts[b].value(tx, k, data); err != nil {
		return r, fmt.Errorf("%s %v: %w", b, r.Key, err)
	}
	return r, nil
}

// inspect runs fn on a file that no bot has open. It neither creates nor changes it.
// Records can be read without the list of free pages, which may itself be damaged.
func inspect(path string, freePages bool, fn func(*Tx) error) (err error) {
	// A damaged page can point outside the map.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("%s is damaged (%v); restore a backup", path, v)
		}
	}()

	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return openError(path, errors.New("there is no such file; name the database with --db"))
	case err != nil:
		return openError(path, err)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return openError(path, errForeign)
	}
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, PreLoadFreelist: freePages, Timeout: lockWait})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = errors.New("it is in use by another process; stop the bot, or name one of its backups with --db")
	}
	if err != nil {
		return openError(path, err)
	}
	defer db.Close()
	return db.View(func(btx *bolt.Tx) error {
		if info.Size() < btx.Size() {
			return openError(path, fmt.Errorf("it is cut short, at %d bytes of %d; restore a backup", info.Size(), btx.Size()))
		}
		if err := checkFormat(btx); err != nil {
			return openError(path, err)
		}
		return fn(&Tx{bolt: btx})
	})
}
