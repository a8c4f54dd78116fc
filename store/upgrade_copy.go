package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	bolt "go.etcd.io/bbolt"
)

// keepCopy leaves a copy of the file beside it, and returns its path. It replaces
// no earlier copy: the file may be an old backup, restored since that one was made.
func (u *upgrader) keepCopy(ctx context.Context, format int) (path string, err error) {
	name := fmt.Sprintf("%s.format-%d", u.store.db.Path(), format)
	err = u.store.view(func(tx *bolt.Tx) error {
		path = name
		for n := 2; ; n++ {
			same, err := isCopy(ctx, path, tx)
			if errors.Is(err, fs.ErrNotExist) {
				break
			}
			if same || err != nil {
				return err
			}
			path = fmt.Sprintf("%s.%d", name, n)
		}
		err := writeSnapshot(ctx, path, tx)
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("%w; make sure that its folder can be written and has %d MB free", err, tx.Size()/1e6+1)
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("it must be copied before it is migrated, and is unchanged: %w", err)
	}
	return path, nil
}

// isCopy reports whether the file at path is a snapshot of tx.
func isCopy(ctx context.Context, path string, tx *bolt.Tx) (bool, error) {
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	theirs, ours := sha256.New(), sha256.New()
	if _, err := io.Copy(contextWriter{ctx, theirs}, f); err != nil {
		return false, err
	}
	_, err = tx.WriteTo(contextWriter{ctx, ours})
	return bytes.Equal(theirs.Sum(nil), ours.Sum(nil)), err
}
