package kv

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	bolt "go.etcd.io/bbolt"
)

// Endings that are added to a file's name: while it is written, and for its salvage unless another name is chosen.
const (
	PartialSuffix  = ".partial"
	SalvagedSuffix = ".salvaged"
)

// Snapshot writes a copy of the database to path while it is in use. The copy takes its name once it is whole.
func (db *DB) Snapshot(ctx context.Context, path string) error {
	return db.view(func(tx *bolt.Tx) error {
		return ReplaceFile(path, func(f *os.File) error {
			_, err := tx.WriteTo(contextWriter{ctx, f})
			return cmp.Or(ctx.Err(), err) // bbolt keeps only the words of a writer's error
		})
	})
}

// contextWriter is a writer that fails once its context has ended.
type contextWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c contextWriter) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// ReplaceFile makes path hold all that fill writes, or leaves it as it was.
func ReplaceFile(path string, fill func(*os.File) error) error {
	partial := path + PartialSuffix
	if err := os.Remove(partial); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f, err := os.OpenFile(partial, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err = fill(f); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return SyncDir(filepath.Dir(path))
}

// SyncDir makes a rename outlast a power cut. Windows has no such call.
func SyncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
