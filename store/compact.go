package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
)

// compactStep is how many bytes Compact copies in a transaction, and so holds in memory.
const compactStep = 16 << 20

// Compact rewrites a sound database that no bot has open, without its free pages,
// and returns its size in bytes before and after. A failure leaves it as it was.
func Compact(path string) (before, after int64, err error) {
	if _, err := Check(path, func(error) {}); err != nil {
		return 0, 0, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return 0, 0, err
	}
	// Opened for writing only to lock everybody else out.
	src, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait})
	if err != nil {
		return 0, 0, openError(path, err)
	}
	defer src.Close()
	old, err := os.Stat(path)
	if err != nil {
		return 0, 0, err
	}
	err = replaceFile(path, func(f *os.File) error {
		if after, err = copyRecords(f.Name(), src); err != nil {
			return err
		}
		return errors.Join(f.Truncate(after), keepOwner(f, old), f.Chmod(old.Mode().Perm()))
	})
	if err != nil {
		return 0, 0, fmt.Errorf("cannot compact %s: %w", path, err)
	}
	// A bot that is waiting for the lock has the old file open, and would play on
	// in a file with no name. Keep the lock until it has given up.
	time.Sleep(2 * lockWait)
	return old.Size(), after, nil
}

// copyRecords fills the empty file at path, and returns how many bytes are in use.
func copyRecords(path string, src *bolt.DB) (size int64, err error) {
	dst, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, NoSync: true})
	if err != nil {
		return 0, err
	}
	if err = bolt.Compact(dst, src, compactStep); err == nil {
		err = dst.View(func(tx *bolt.Tx) error { size = tx.Size(); return nil })
	}
	return size, errors.Join(err, dst.Close())
}
