package kv

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"strings"
)

// Key is built of parts that sort as they read: names end in a zero byte, and
// numbers are eight bytes, big-endian.
type Key []byte

// Named returns a key that is one name.
func Named[T ~string](name T) Key { return Key(nil).Name(string(name)) }

// Numbered returns a key that is one number.
func Numbered[T ~uint64](n T) Key { return Key(nil).Number(uint64(n)) }

// Name returns the key with a name added.
func (k Key) Name(s string) Key { return append(append(k.copy(len(s)+1), s...), 0) }

// Number returns the key with a number added.
func (k Key) Number(n uint64) Key { return binary.BigEndian.AppendUint64(k.copy(8), n) }

// copy leaves room for one more part, since keys share their beginnings.
func (k Key) copy(room int) Key { return append(make(Key, 0, len(k)+room), k...) }

// FirstName returns the name with which a key starts.
func (k Key) FirstName() string {
	name, _, _ := bytes.Cut(k, []byte{0})
	return string(name)
}

// Names returns the first n names of a key.
func (k Key) Names(n int) []string { return strings.SplitN(string(k), "\x00", n+1)[:n] }

// AfterNames returns what follows the first n names of a key.
func (k Key) AfterNames(n int) Key {
	for range n {
		_, k, _ = bytes.Cut(k, []byte{0})
	}
	return k
}

// FirstNumber returns the number with which a key starts.
func (k Key) FirstNumber() uint64 { return binary.BigEndian.Uint64(k) }

// LastNumber returns the number with which a key ends.
func (k Key) LastNumber() uint64 { return k[len(k)-8:].FirstNumber() }

// Part reads one part from the front of a key.
type Part func(k Key) (part any, rest Key, ok bool)

// WholePart reads all the rest as text.
func WholePart(k Key) (any, Key, bool) { return string(k), nil, true }

// HexPart reads all the rest, in hexadecimal.
func HexPart(k Key) (any, Key, bool) { return hex.EncodeToString(k), nil, true }

// NamePart reads a name.
func NamePart(k Key) (any, Key, bool) {
	name, rest, ok := bytes.Cut(k, []byte{0})
	return string(name), rest, ok
}

// NumberPart reads a number.
func NumberPart(k Key) (any, Key, bool) {
	if len(k) < 8 {
		return nil, nil, false
	}
	return k.FirstNumber(), k[8:], true
}

// Split returns the parts of a key, and whether it has exactly that shape.
func (k Key) Split(shape []Part) ([]any, bool) {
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
