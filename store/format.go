package store

import (
	"fmt"
	"strconv"
)

var (
	formatKey = key("format")
	// migrationKey holds the place of a migration that has not finished. The file
	// has its new format from the first batch on, so that no older release opens it.
	migrationKey = key("migration")
)

// migration takes a file to the next format, one transaction at a time. It is
// given nil and then whatever it last returned, until it returns nil.
type migration func(tx *Tx, resume []byte) (next []byte)

// format1Indexes are those that a file of format 1 has, without saying so.
var format1Indexes = versions{byPlayer: 1, byChat: 1, byMessage: 1, byDue: 1, byCode: 1, byResult: 1}

// recordIndexVersions makes format 2, which reads every record of format 1 as it is.
func recordIndexVersions(tx *Tx, _ []byte) []byte {
	tx.deriveIdentity()
	tx.createBucket(indexVersions)
	for index, version := range format1Indexes {
		tx.setIndexVersion(index, version)
	}
	tx.noteMutedHandles()
	return nil
}

// fileFormat returns the format of a file that this release can read.
func (tx *Tx) fileFormat() (int, error) {
	format, err := strconv.Atoi(string(tx.get(meta, formatKey)))
	switch {
	case (err != nil || format < 1) && tx.bucket(games) != nil && tx.bucket(eventLog) != nil:
		return 0, damagedFile("its format is unreadable")
	case err != nil || format < 1:
		return 0, errForeign
	case format > tx.schema.format():
		return 0, fmt.Errorf("it has format %d, and this release reads up to format %d; upgrade mancalabot", format, tx.schema.format())
	}
	for _, t := range tx.schema.tables {
		if t.required && tx.bucket(t.bucket) == nil {
			return 0, damagedFile("no " + t.bucket + " bucket")
		}
	}
	return format, nil
}

func (tx *Tx) setFormat(format int) { tx.put(meta, formatKey, []byte(strconv.Itoa(format))) }
