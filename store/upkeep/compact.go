package upkeep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"mancalabot/store/kv"

	bolt "go.etcd.io/bbolt"
)

// compactStep is how many bytes Compact copies in a transaction, and so holds in memory.
const compactStep = 16 << 20

// Compact rewrites a sound database that no bot has open, without its free pages,
// and returns its size in bytes before and after. A failure leaves it as it was.
func Compact(ctx context.Context, path string, schema *kv.Schema) (before, after int64, err error) {
	if _, err := kv.Check(ctx, path, schema, func(error) {}); err != nil {
		return 0, 0, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return 0, 0, err
	}
	// Opened for writing only to lock everybody else out.
	src, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: kv.LockWait})
	if err != nil {
		return 0, 0, kv.OpenError(path, err)
	}
	defer src.Close()
	old, err := os.Stat(path)
	if err != nil {
		return 0, 0, err
	}
	err = kv.ReplaceFile(path, func(f *os.File) error {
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
	time.Sleep(2 * kv.LockWait)
	return old.Size(), after, nil
}

// copyRecords fills the empty file at path, and returns how many bytes are in use.
func copyRecords(path string, src *bolt.DB) (size int64, err error) {
	dst, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: kv.LockWait, NoSync: true})
	if err != nil {
		return 0, err
	}
	if err = bolt.Compact(dst, src, compactStep); err == nil {
		err = dst.View(func(tx *bolt.Tx) error { size = tx.Size(); return nil })
	}
	return size, errors.Join(err, dst.Close())
}
