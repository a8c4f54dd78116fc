// Package store keeps games, chats, people, timed jobs and the boards that are waiting
// to be shown in one bbolt file. docs/storage.md describes the format.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"strconv"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockWait is how long Open waits for another process to release the file.
const lockWait = 500 * time.Millisecond

// growBy is the step in which the file grows. With a large map, bbolt's own step
// would make even an empty file 16 MiB.
const growBy = 256 << 10

// mapSize is the address space to reserve. To outgrow its map a writer must wait
// for every reader, and a backup reads for a long time. Windows would make the
// file as large as the map, and 32 bits have no room.
func mapSize() int {
	if runtime.GOOS == "windows" || strconv.IntSize < 64 {
		return 0
	}
	return min(16<<30, math.MaxInt)
}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db     *bolt.DB
	schema *schema
	saved  *savedGames

	// writer is held by whichever caller of Update is committing the queue.
	writer chan struct{}
	mu     sync.Mutex
	queue  []*write
}

// Options are the optional settings of [OpenWith].
type Options struct {
	// Log is told how a migration, or a rebuild of indexes, is going. It may be nil.
	Log *slog.Logger
}

// Open is [OpenWith] with no options.
func Open(path string) (*Store, error) { return OpenWith(context.Background(), path, Options{}) }

// OpenWith opens the database at path, creating it if need be. It refuses, without
// touching it, a file that is in use, is not ours, or has a newer format.
//
// A file of an older format is copied and then migrated, and indexes that are out of
// date are rebuilt. If ctx ends or the process dies meanwhile, the next call carries on.
func OpenWith(ctx context.Context, path string, opts Options) (*Store, error) {
	s, err := openFile(path, current)
	if err != nil {
		return nil, openError(path, err)
	}
	if err := newUpgrader(s, cmp.Or(opts.Log, slog.New(slog.DiscardHandler))).run(ctx); err != nil {
		return nil, errors.Join(openError(path, err), s.Close())
	}
	return s, nil
}

// openFile returns a store that is not fit for use until an [upgrader] has run.
func openFile(path string, schema *schema) (*Store, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType, InitialMmapSize: mapSize()})
	if err != nil {
		return nil, err
	}
	db.AllocSize = growBy
	return &Store{db: db, schema: schema, saved: newSavedGames(), writer: make(chan struct{}, 1)}, nil
}

// Close waits for running transactions and releases the file.
func (s *Store) Close() error { return s.db.Close() }

var errForeign = errors.New("it is not a mancalabot database; name another file with --db")

func openError(path string, err error) error {
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		err = errors.New("it is in use by another process; stop that one, or name another file with --db")
	case errors.Is(err, bolterrors.ErrInvalid):
		err = errForeign
	}
	return fmt.Errorf("cannot open %s: %w", path, err)
}
