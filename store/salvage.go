package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strconv"

	"mancalabot/engine/match"
)

// Salvaged says what [Salvage] wrote.
type Salvaged struct {
	Games int
	// NextGame is the number that the next new game will have.
	NextGame match.ID
}

// SalvagedSuffix is added to a database's name for that of its salvage, unless another is chosen.
const SalvagedSuffix = ".salvaged"

// Salvage copies all that can be read of a database that no bot has open into a new
// file, which passes [Check]. It tells lost of all that is missing or may be out of date.
// The original is not changed, and no number that it has given to a game is given again.
func Salvage(ctx context.Context, path, to string, lost func(string)) (Salvaged, error) {
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return Salvaged{}, fmt.Errorf("cannot write %s: %w; name a new file", to, cmp.Or(err, fs.ErrExist))
	}
	from, err := lockForUpkeep(path)
	if err != nil {
		return Salvaged{}, err
	}
	defer from.close()
	if info, err := os.Stat(to + PartialSuffix); err == nil && from.is(info) {
		return Salvaged{}, fmt.Errorf("cannot write %s: it would be prepared as %s; name another file", to, path)
	}

	var result Salvaged
	report := func(format string, args ...any) { lost(fmt.Sprintf(format, args...)) }
	err = replaceFile(to, func(f *os.File) error {
		if result.NextGame, err = salvageInto(ctx, f.Name(), from, report); err != nil {
			return err
		}
		if result.Games, err = check(ctx, f.Name(), func(error) {}); err != nil {
			return err
		}
		// Whoever could run the bot on the original can run it on this.
		if old, err := from.file.Stat(); err == nil {
			_ = keepOwner(f, old) // only root may give a file away
		}
		return nil
	})
	if err != nil {
		return Salvaged{}, fmt.Errorf("cannot salvage %s: %w", path, err)
	}
	return result, nil
}

func (f *lockedFile) is(other fs.FileInfo) bool {
	info, err := f.file.Stat()
	return err == nil && os.SameFile(info, other)
}

// salvageInto fills the empty file at path.
func salvageInto(ctx context.Context, path string, from *lockedFile, report func(string, ...any)) (next match.ID, err error) {
	s, err := openFile(path, current)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	s.db.NoSync = true // the file has no name until it is whole and synced

	r := newSalvager(s, from.File, report)
	if err := r.run(ctx); err != nil {
		return 0, err
	}
	u := newUpgrader(s, slog.New(slog.DiscardHandler))
	u.noCopy = true
	if err := u.step(ctx, func(tx *Tx) { tx.ensureFormat(report) }); err != nil {
		return 0, err
	}
	if err := u.migrate(ctx); err != nil {
		return 0, err
	}
	// With no versions, every index is built.
	if err := u.step(ctx, func(tx *Tx) { tx.deleteBucket(indexVersions) }); err != nil {
		return 0, err
	}
	if err := u.run(ctx); err != nil {
		return 0, err
	}
	err = s.Update(func(tx *Tx) error {
		next = match.ID(tx.bucket(games).Sequence() + 1)
		tx.dropInconsistent(report)
		for _, name := range tx.setAsideNames() {
			report("still set aside: %s", name)
		}
		return nil
	})
	return next, err
}

// ensureFormat gives a format to a file whose own did not survive.
func (tx *Tx) ensureFormat(report func(string, ...any)) {
	if format, err := strconv.Atoi(string(tx.get(meta, formatKey))); err != nil || format < 1 {
		tx.setFormat(tx.schema.format())
		report("the format is lost, and is taken to be %d", tx.schema.format())
	}
}

// dropInconsistent removes the records that are at odds with what is left of the file.
func (tx *Tx) dropInconsistent(report func(string, ...any)) {
	for _, t := range tx.schema.tables {
		if t.bucket == games { // their only check is of the counter, which has been set
			continue
		}
		var dropped []key
		for k, data := range tx.scan(t.bucket, nil) {
			if r, err := t.read(k, data); err == nil && r.check != nil {
				if err := r.check(tx); err != nil {
					dropped = append(dropped, k)
					report("left out: %v", err)
				}
			}
		}
		for _, k := range dropped {
			remove(tx, t.bucket, k)
		}
	}
}
