package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a snapshot to path while play goes on. The snapshot is itself a
// database. It is written as path.partial, and takes its name once it is whole.
func (s *Store) Backup(ctx context.Context, path string) error {
	return s.view(func(tx *bolt.Tx) error { return writeSnapshot(ctx, path, tx) })
}

// Endings that are added to a backup's name: while it is written, while [Store.CheckedBackup]
// checks it, and if it fails the check.
const (
	PartialSuffix   = ".partial"
	UncheckedSuffix = ".unchecked"
	DamagedSuffix   = ".damaged"
)

// CheckedBackup is [Store.Backup] for a snapshot that takes its name only once it has
// passed [Check]. One that fails is kept with [DamagedSuffix], since it holds the latest
// of all that is not damaged, and the error matches [ErrDamaged].
func (s *Store) CheckedBackup(ctx context.Context, path string) error {
	unchecked := path + UncheckedSuffix
	if err := s.Backup(ctx, unchecked); err != nil {
		return err
	}
	var first error
	_, verdict := check(ctx, unchecked, func(problem error) { first = cmp.Or(first, problem) })
	if errors.Is(verdict, ErrDamaged) {
		path += DamagedSuffix
		if first != nil {
			verdict = damagedFile(first)
		}
		verdict = fmt.Errorf("%s: %w", path, verdict)
	} else if verdict != nil {
		return errors.Join(verdict, os.Remove(unchecked))
	}
	if err := os.Rename(unchecked, path); err != nil {
		return err
	}
	return errors.Join(verdict, syncDir(filepath.Dir(path)))
}

func writeSnapshot(ctx context.Context, path string, tx *bolt.Tx) error {
	return replaceFile(path, func(f *os.File) error {
		_, err := tx.WriteTo(contextWriter{ctx, f})
		return cmp.Or(ctx.Err(), err) // bbolt keeps only the words of a writer's error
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
