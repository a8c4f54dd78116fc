package store

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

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

func (k key) lastNumber() uint64 { return k[len(k)-8:].firstNumber() }

// game returns the game with which a key ends.
func (k key) game() match.ID { return match.ID(k.lastNumber()) }

// chat returns the chat with which a key starts.
func (k key) chat() chat.ID { return chat.ID(k.firstName()) }

// keyPart reads one part from the front of a key.
type keyPart func(k key) (part any, rest key, ok bool)

func wholePart(k key) (any, key, bool) { return string(k), nil, true }

func hexPart(k key) (any, key, bool) { return hex.EncodeToString(k), nil, true }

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

// split returns the parts of a key, and whether it has exactly that shape.
func (k key) split(shape []keyPart) ([]any, bool) {
	parts := make([]any, 0, len(shape))
	for _, read := range shape {
		part, rest, ok := read(k)
		if !ok {
			return nil, false
		}
		if k = rest; part != nil {
			parts = append(parts, part)
		}
	}
	return parts, len(k) == 0
}

// The first names of rows, in an index that lists its records in several ways.
const (
	rowHost   = "host"
	rowChat   = "chat"
	rowPlayer = "player"
	rowCode   = "code"
)
