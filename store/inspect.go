package store

import (
	"errors"
	"fmt"

	bolterrors "go.etcd.io/bbolt/errors"
)

// lockForUpkeep opens a file that no bot has open. It neither creates nor changes it.
func lockForUpkeep(path string) (*lockedFile, error) {
	f, err := lockFile(path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = errors.New("it is in use by another process; stop the bot, or name one of its backups with --db")
	}
	if err != nil {
		return nil, openError(path, err)
	}
	return f, nil
}

// inspect runs fn on a file that no bot has open. Pages are checked as fn comes to them.
func inspect(path string, fn func(*Tx) error) error {
	f, err := lockForUpkeep(path)
	if err != nil {
		return err
	}
	defer f.close()
	return f.view(fn)
}

func (f *lockedFile) view(fn func(*Tx) error) error {
	path := f.file.Name()
	if err := f.CheckHeader(); err != nil {
		return openError(path, damagedFile(err))
	}
	if f.db == nil {
		return openError(path, f.refusal)
	}
	s := newStore(f.db, current)
	err := s.View(func(tx *Tx) error {
		if _, err := tx.fileFormat(); err != nil {
			return openError(path, err)
		}
		if tx.get(meta, migrationKey) != nil {
			return openError(path, errors.New("its migration was interrupted; start the bot to finish it"))
		}
		return fn(tx)
	})
	if s.abandoned.Load() {
		f.db = nil
	}
	if s.Err() != nil {
		return fmt.Errorf("cannot read %s: %w", path, s.Err())
	}
	return err
}
