package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// inspect runs fn on a file that no bot has open. It neither creates nor changes it.
// Records can be read without the list of free pages, which may itself be damaged.
func inspect(path string, freePages bool, fn func(*Tx) error) (err error) {
	// A damaged page can point outside the map.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("%s is damaged (%v); restore a backup", path, v)
		}
	}()

	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return openError(path, errors.New("there is no such file; name the database with --db"))
	case err != nil:
		return openError(path, err)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return openError(path, errForeign)
	}
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, PreLoadFreelist: freePages, Timeout: lockWait})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = errors.New("it is in use by another process; stop the bot, or name one of its backups with --db")
	}
	if err != nil {
		return openError(path, err)
	}
	defer db.Close()
	return db.View(func(btx *bolt.Tx) error {
		if info.Size() < btx.Size() {
			return openError(path, fmt.Errorf("it is cut short, at %d bytes of %d; restore a backup", info.Size(), btx.Size()))
		}
		tx := &Tx{bolt: btx, schema: current}
		if _, err := tx.fileFormat(); err != nil {
			return openError(path, err)
		}
		if tx.get(meta, migrationKey) != nil {
			return openError(path, errors.New("its migration was interrupted; start the bot to finish it"))
		}
		return fn(tx)
	})
}
