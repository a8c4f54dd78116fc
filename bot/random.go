package bot

import (
	"crypto/rand"
	"encoding/binary"
)

// systemRandom is a source that nobody can predict, as invitation codes need.
type systemRandom struct{}

func (systemRandom) Uint64() uint64 {
	var b [8]byte
	_, _ = rand.Read(b[:]) // it never fails
	return binary.LittleEndian.Uint64(b[:])
}
