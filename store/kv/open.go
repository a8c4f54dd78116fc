package kv

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"mancalabot/store/internal/boltfile"
)

// File is a database file that is only read. No bot can open it until it is closed.
type File struct {
	Pages *boltfile.File
	file  *os.File
	// bolt is nil if bbolt refused the file, and refusal says why.
	bolt    *bolt.DB
	refusal error
}

func lockFile(path string) (*File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file; name the database with --db")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil, ErrForeign
	}
	f := &File{}
	if f.file, err = os.Open(path); err != nil {
		return nil, err
	}
	if err = f.readHeader(); err == nil {
		// bbolt trusts the page size in a header, so a file that has none is not shown to it.
		if f.refusal = f.Pages.CheckHeader(); f.Pages.HasCommit() {
			f.bolt, f.refusal = bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: LockWait})
		}
		if err = f.refusal; !errors.Is(err, bolterrors.ErrTimeout) {
			err = f.readHeader() // a bot may have been writing until now
		}
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *File) readHeader() error {
	info, err := f.file.Stat()
	if err == nil {
		f.Pages, err = boltfile.Open(f.file, info.Size())
	}
	return err
}

// Close releases the file.
func (f *File) Close() error {
	if f.bolt == nil {
		return f.file.Close()
	}
	return errors.Join(f.bolt.Close(), f.file.Close())
}

// Lock opens a file that no bot has open, whatever state its pages are in. It neither creates nor changes it.
func Lock(path string) (*File, error) {
	f, err := lockFile(path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = errors.New("it is in use by another process; stop the bot, or name one of its backups with --db")
	}
	if err != nil {
		return nil, OpenError(path, err)
	}
	return f, nil
}

// View runs fn on the file, which may be of an older format. Pages are checked as fn comes to them.
func (f *File) View(schema *Schema, fn func(*Tx) error) error {
	path := f.file.Name()
	if err := f.Pages.CheckHeader(); err != nil {
		return OpenError(path, DamagedFile(err))
	}
	if f.bolt == nil {
		return OpenError(path, f.refusal)
	}
	db := newDB(f.bolt, schema)
	err := db.View(func(tx *Tx) error {
		if _, err := tx.fileFormat(); err != nil {
			return OpenError(path, err)
		}
		if tx.Get(Meta, migrationKey) != nil {
			return OpenError(path, errors.New("its migration was interrupted; start the bot to finish it"))
		}
		return fn(tx)
	})
	if db.abandoned.Load() {
		f.bolt = nil
	}
	if db.Err() != nil {
		return fmt.Errorf("cannot read %s: %w", path, db.Err())
	}
	return err
}

// checkWholeUpTo is the size of file of which every page is checked on opening.
// A larger one has its leaves checked as they are used.
const checkWholeUpTo = 32 << 20

// verify returns the first fault in a file's pages.
func verify(ctx context.Context, f *boltfile.File, whole bool) error {
	check := f.CheckBranches
	if whole {
		check = f.Check
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	_ = check(ctx, func(g boltfile.Gap) { stop(DamagedFile(gapError(g))) }) // its error is ctx's
	return context.Cause(ctx)
}

// verifyBeforeOpening checks what bbolt relies on as soon as it opens a file for writing.
func verifyBeforeOpening(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil || info.IsDir() || info.Mode().IsRegular() && info.Size() == 0 {
		return nil //nolint:nilerr // bbolt creates the file, or says why it cannot
	}
	f, err := lockFile(path)
	if err != nil {
		return err
	}
	defer f.Close()
	return verify(ctx, f.Pages, f.Pages.Size() <= checkWholeUpTo)
}

// verifyWhole checks every page of a database that nothing else is using yet.
func (db *DB) verifyWhole(ctx context.Context) error {
	file, err := os.Open(db.Path())
	if err != nil {
		return err
	}
	f := File{file: file}
	defer f.Close()
	if err := f.readHeader(); err != nil {
		return err
	}
	return verify(ctx, f.Pages, true)
}

// ErrForeign is the error for a file that is not one of ours.
var ErrForeign = errors.New("it is not a mancalabot database; name another file with --db")

// OpenError words an error from opening a file, with what to do about it.
func OpenError(path string, err error) error {
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		err = errors.New("it is in use by another process; stop that one, or name another file with --db")
	case errors.Is(err, boltfile.ErrNotBolt):
		err = fmt.Errorf("%w, or restore a backup if this was one", ErrForeign)
	case outOfAddressSpace(err):
		err = fmt.Errorf("it does not fit in this process's address space (%w); raise ulimit -v", err)
	}
	return fmt.Errorf("cannot open %s: %w", path, err)
}
