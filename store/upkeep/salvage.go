package upkeep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	"mancalabot/store/kv"
)

// Salvaged says what [Salvage] wrote of the schema's main kind.
type Salvaged struct {
	Count int
	// Next is the number that the next new record will have.
	Next uint64
}

// Salvage copies all that can be read of a database into a new file, which passes
// [kv.Check]. It tells lost of all that is missing or may be out of date. The original
// is not changed, and no number that it has given to a game is given again.
func Salvage(ctx context.Context, path, to string, schema *kv.Schema, lost func(string)) (Salvaged, error) {
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return Salvaged{}, fmt.Errorf("cannot write %s: %w; name a new file", to, cmp.Or(err, fs.ErrExist))
	}
	from, err := kv.Lock(path)
	if err != nil {
		return Salvaged{}, err
	}
	defer from.Close()
	original, err := os.Stat(path)
	if err != nil {
		return Salvaged{}, err
	}
	if info, err := os.Stat(to + kv.PartialSuffix); err == nil && os.SameFile(info, original) {
		return Salvaged{}, fmt.Errorf("cannot write %s: it would be prepared as %s; name another file", to, path)
	}

	var result Salvaged
	r := newSalvager(from.Pages, schema, func(format string, args ...any) { lost(fmt.Sprintf(format, args...)) })
	err = kv.ReplaceFile(to, func(f *os.File) error {
		if err := r.copyTo(ctx, f.Name()); err != nil {
			return err
		}
		if result.Next, err = r.index(ctx, f.Name()); err != nil {
			return err
		}
		_ = keepOwner(f, original) // whoever could run the bot on the original can run it on this, if we are root
		result.Count, err = kv.Check(ctx, f.Name(), schema, func(error) {})
		return err
	})
	if err != nil {
		return Salvaged{}, fmt.Errorf("cannot salvage %s: %w", path, err)
	}
	return result, nil
}

// index migrates the new file and builds its indexes. It returns the next number of the main kind.
func (r *salvager) index(ctx context.Context, path string) (next uint64, err error) {
	db, err := kv.Open(ctx, path, r.schema, kv.Options{NoSync: true, Salvaged: true})
	if err != nil {
		return 0, err
	}
	err = db.View(func(tx *kv.Tx) error {
		next = tx.LastNumber(r.schema.Main) + 1
		_, names := tx.SetAsideNames(math.MaxInt)
		for _, name := range names {
			r.report("still set aside: %s", name)
		}
		return nil
	})
	return next, errors.Join(err, db.Close())
}
