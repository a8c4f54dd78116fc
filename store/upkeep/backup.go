package upkeep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"mancalabot/store/kv"
)

// Endings that are added to a backup's name: while it is checked, and if it fails the check.
const (
	UncheckedSuffix = ".unchecked"
	DamagedSuffix   = ".damaged"
)

// Backup writes a copy of a database that is in use. It takes the name path only once it
// has passed [kv.Check]. One that fails is kept with [DamagedSuffix], since it holds the
// latest of all that is not damaged, and the error matches [kv.ErrDamaged].
func Backup(ctx context.Context, db *kv.DB, path string) error {
	unchecked := path + UncheckedSuffix
	if err := db.Snapshot(ctx, unchecked); err != nil {
		return err
	}
	var first error
	_, verdict := kv.Check(ctx, unchecked, db.Schema(), func(problem error) { first = cmp.Or(first, problem) })
	if errors.Is(verdict, kv.ErrDamaged) {
		path += DamagedSuffix
		if first != nil {
			verdict = kv.DamagedFile(first)
		}
		verdict = fmt.Errorf("%s: %w", path, verdict)
	} else if verdict != nil {
		return errors.Join(verdict, os.Remove(unchecked))
	}
	if err := os.Rename(unchecked, path); err != nil {
		return err
	}
	return errors.Join(verdict, kv.SyncDir(filepath.Dir(path)))
}
