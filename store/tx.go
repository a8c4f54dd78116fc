package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"reflect"

	lru "github.com/hashicorp/golang-lru/v2"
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
	// indexed holds the index entries of each game as this transaction last saw it.
	indexed map[match.ID][]entry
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

func (tx *Tx) bucket(b bucket) *bolt.Bucket { return tx.bolt.Bucket([]byte(b)) }

// get returns bytes that are valid only inside the transaction.
func (tx *Tx) get(b bucket, k key) []byte {
	if tx.err != nil {
		return nil
	}
	return tx.bucket(b).Get(k)
}

func (tx *Tx) put(b bucket, k key, value []byte) {
	if tx.err == nil {
		tx.wrote = true
		tx.fail(tx.bucket(b).Put(k, value))
	}
}

func (tx *Tx) delete(b bucket, k key) {
	if tx.err == nil {
		tx.wrote = true
		tx.fail(tx.bucket(b).Delete(k))
	}
}

func (tx *Tx) sequence(b bucket) uint64 {
	tx.wrote = true
	n, err := tx.bucket(b).NextSequence()
	tx.fail(err)
	return n
}

// scan yields the entries under prefix in order. The bucket must not change meanwhile.
func (tx *Tx) scan(b bucket, prefix key) iter.Seq2[key, []byte] {
	return func(yield func(key, []byte) bool) {
		c := tx.bucket(b).Cursor()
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
	if g, isGame := any(&value).(*Game); isGame && tx.saved.recall(k, data, g) {
		return value, true
	}
	if err := json.Unmarshal(data, &value); err != nil {
		tx.fail(fmt.Errorf("%s %q is damaged: %w", b, k, err))
		return value, false
	}
	return value, true
}

func save[T any](tx *Tx, b bucket, k key, value T) {
	data, err := json.Marshal(value)
	tx.fail(err)
	tx.put(b, k, data)
	if g, isGame := any(value).(Game); isGame && err == nil {
		tx.saved.keep(data, g)
	}
}

// savedGames holds the games saved last, because a game is read again at once to
// be drawn, and decoding replays it. An entry counts only while the file holds
// the same bytes, so rollbacks and snapshots need no care. A nil one holds nothing.
type savedGames struct {
	games *lru.Cache[match.ID, savedGame]
}

type savedGame struct {
	data []byte
	game Game
}

const maxSavedGames = 256

func newSavedGames() *savedGames {
	games, _ := lru.New[match.ID, savedGame](maxSavedGames) // only a bad size fails
	return &savedGames{games}
}

func (s *savedGames) keep(data []byte, g Game) {
	if s != nil {
		unshare(reflect.ValueOf(&g).Elem())
		s.games.Add(g.ID, savedGame{data, g})
	}
}

// recall sets g to the game that was saved as data, if it is still held.
func (s *savedGames) recall(k key, data []byte, g *Game) bool {
	if s == nil || len(k) < 8 {
		return false
	}
	saved, ok := s.games.Peek(k.game())
	if !ok || !bytes.Equal(saved.data, data) {
		return false
	}
	*g = saved.game
	unshare(reflect.ValueOf(g).Elem())
	return true
}

// unshare gives v its own copy of whatever its exported fields refer to. It uses
// reflection so that a new field of Game cannot be forgotten.
func unshare(v reflect.Value) {
	if !v.CanSet() {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			unshare(v.Field(i))
		}
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case kind == reflect.Pointer && !v.IsNil():
		v.Set(copyOf(v.Elem()).Addr())
	case kind == reflect.Map && !v.IsNil():
		own := reflect.MakeMap(v.Type())
		for k, value := range v.Seq2() {
			own.SetMapIndex(k, copyOf(value))
		}
		v.Set(own)
	}
}

func copyOf(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	unshare(own)
	return own
}

// key is built of parts that sort as they read: names end in a zero byte, and
// numbers are eight bytes, big-endian.
type key []byte

func named[T ~string](name T) key { return key(nil).name(string(name)) }

func numbered[T ~uint64](n T) key { return key(nil).number(uint64(n)) }

func (k key) name(s string) key { return append(append(k[:len(k):len(k)], s...), 0) }

func (k key) number(n uint64) key { return binary.BigEndian.AppendUint64(k[:len(k):len(k)], n) }

func (k key) firstName() string {
	name, _, _ := bytes.Cut(k, []byte{0})
	return string(name)
}

func (k key) firstNumber() uint64 { return binary.BigEndian.Uint64(k) }

// game returns the id with which a key ends.
func (k key) game() match.ID { return match.ID(k[len(k)-8:].firstNumber()) }
