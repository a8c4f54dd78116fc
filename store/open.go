package store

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

// lockedFile is a database file that no bot can open until it is closed.
type lockedFile struct {
	*boltfile.File
	file *os.File
	// db is read-only. It is nil if bbolt refused the file, and refusal says why.
	db      *bolt.DB
	refusal error
}

// lockFile opens a file for reading, whatever state its pages are in.
func lockFile(path string) (*lockedFile, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file; name the database with --db")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil, errForeign
	}
	f := &lockedFile{}
	if f.file, err = os.Open(path); err != nil {
		return nil, err
	}
	if err = f.readHeader(); err == nil {
		// bbolt trusts the page size in a header, so a file that has none is not shown to it.
		if f.refusal = f.CheckHeader(); f.HasCommit() {
			f.db, f.refusal = bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
		}
		if err = f.refusal; !errors.Is(err, bolterrors.ErrTimeout) {
			err = f.readHeader() // a bot may have been writing until now
		}
	}
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *lockedFile) readHeader() error {
	info, err := f.file.Stat()
	if err == nil {
		f.File, err = boltfile.Open(f.file, info.Size())
	}
	return err
}

func (f *lockedFile) close() error {
	if f.db == nil {
		return f.file.Close()
	}
	return errors.Join(f.db.Close(), f.file.Close())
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
	_ = check(ctx, func(g boltfile.Gap) { stop(damagedFile(gapError(g))) }) // its error is ctx's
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
	defer f.close()
	return verify(ctx, f.File, f.Size() <= checkWholeUpTo)
}

// verifyWhole checks every page of a store that nothing else is using yet.
func (s *Store) verifyWhole(ctx context.Context) error {
	file, err := os.Open(s.db.Path())
	if err != nil {
		return err
	}
	f := lockedFile{file: file}
	defer f.close()
	if err := f.readHeader(); err != nil {
		return err
	}
	return verify(ctx, f.File, true)
}

var errForeign = errors.New("it is not a mancalabot database; name another file with --db")

func openError(path string, err error) error {
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		err = errors.New("it is in use by another process; stop that one, or name another file with --db")
	case errors.Is(err, boltfile.ErrNotBolt):
		err = fmt.Errorf("%w, or restore a backup if this was one", errForeign)
	case outOfAddressSpace(err):
		err = fmt.Errorf("it does not fit in this process's address space (%w); raise ulimit -v", err)
	}
	return fmt.Errorf("cannot open %s: %w", path, err)
}
