package kv

import (
	"fmt"
	"strconv"
)

var (
	// FormatKey holds the format, as a decimal number, in [Meta].
	FormatKey = Key("format")
	// migrationKey holds the place of a migration that has not finished. The file
	// has its new format from the first batch on, so that no older release opens it.
	migrationKey = Key("migration")
)

// Migration takes a file to the next format, one transaction at a time. It is
// given nil and then whatever it last returned, until it returns nil.
type Migration func(tx *Tx, resume []byte) (next []byte)

// fileFormat returns the format of a file that this release can read.
func (tx *Tx) fileFormat() (int, error) {
	format, err := strconv.Atoi(string(tx.Get(Meta, FormatKey)))
	switch {
	case (err != nil || format < 1) && tx.Schema().Recognises(func(b Bucket) bool { return tx.bucket(b) != nil }):
		return 0, DamagedFile("its format is unreadable")
	case err != nil || format < 1:
		return 0, ErrForeign
	case format > tx.Schema().Format():
		return 0, fmt.Errorf("it has format %d, and this release reads up to format %d; upgrade mancalabot", format, tx.Schema().Format())
	}
	for _, t := range tx.Schema().Tables {
		if t.Required && tx.bucket(t.Bucket) == nil {
			return 0, DamagedFile("no " + t.Bucket + " bucket")
		}
	}
	return format, nil
}

func (tx *Tx) setFormat(format int) { tx.Put(Meta, FormatKey, []byte(strconv.Itoa(format))) }
