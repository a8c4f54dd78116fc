package kv

import (
	"errors"
	"fmt"
	"runtime/debug"

	"mancalabot/store/internal/boltfile"
)

// ErrDamaged is matched by the error for a file that is cut short or corrupt.
var ErrDamaged = errors.New("damaged")

const remedy = "restore a backup, or copy what can be read with mancalabot db salvage"

// DamagedFile returns an [ErrDamaged] with its cause, and what to do.
func DamagedFile(cause any) error { return fmt.Errorf("it is %w (%v); %s", ErrDamaged, cause, remedy) }

// gapError names the bucket in which a page is damaged.
func gapError(g boltfile.Gap) error {
	if g.Bucket == "" {
		return g.Cause
	}
	return fmt.Errorf("in %.40q, %w", g.Bucket, g.Cause)
}

// isFault reports whether a panic came from reading a part of the map that the disk cannot supply.
func isFault(v any) bool {
	_, fault := v.(interface{ Addr() uintptr })
	return fault
}

const faultCause = "a page cannot be read: the file has been cut short, or the disk is failing"

// Failed is closed once the file cannot be trusted: a damaged page has been met, or a
// commit may or may not be on disk. Every transaction then fails with [DB.Err].
func (db *DB) Failed() <-chan struct{} { return db.failed }

// Err returns why the database has [DB.Failed], and what to do, or nil.
func (db *DB) Err() error {
	if err := db.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// halt fails the database, and returns the first reason that it was given.
func (db *DB) halt(err error) error {
	if db.failure.CompareAndSwap(nil, &err) {
		close(db.failed)
	}
	return db.Err()
}

// recoverDamage is deferred around calls of bbolt, which panics only for damage.
func (db *DB) recoverDamage(err *error) {
	v := recover()
	if isFault(v) {
		v = faultCause
	}
	if v != nil {
		// bbolt may still hold its locks.
		db.abandoned.Store(true)
		*err = db.halt(DamagedFile(v))
	}
}

// recoverPanic is deferred around a caller's function, whose panic costs only its transaction.
func (tx *Tx) recoverPanic(err *error) {
	switch v := recover(); {
	case isFault(v):
		tx.intact(boltfile.Damage(faultCause))
		*err = tx.err
	case v == nil:
	case tx.db.Err() != nil:
		*err = tx.db.Err()
	default:
		*err = fmt.Errorf("panic: %v\n%s", v, debug.Stack())
	}
}

// intact reports whether the guard found no damage. If it found any, the database fails.
func (tx *Tx) intact(damage error) bool {
	if damage != nil {
		tx.err = tx.db.halt(DamagedFile(damage))
	}
	return damage == nil
}
