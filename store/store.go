// Package store keeps games, chats, people, timed jobs and the boards that are waiting
// to be shown in one bbolt file. docs/storage.md describes the format.
package store

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/store/internal/boltfile"
)

// lockWait is how long Open waits for another process to release the file.
const lockWait = 500 * time.Millisecond

// growBy is the step in which the file grows. With a large map, bbolt's own step
// would make even an empty file 16 MiB.
const growBy = 256 << 10

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db     *bolt.DB
	schema *schema
	saved  *savedGames
	log    *slog.Logger
	// file is bbolt's own, which stays the right one if another takes its name.
	file     *os.File
	pageSize int

	suspects suspects
	readers  readers
	free     freePages
	// forgetting has a value if there has been a /forget since it was last read.
	forgetting chan struct{}

	// writer is held by whichever caller of Update is committing the queue.
	writer chan struct{}
	onHold func() (release func())
	mu     sync.Mutex
	queue  []*write

	// commitTx is [bolt.Tx.Commit], which tests replace with one whose sync fails.
	commitTx func(*bolt.Tx) error
	// syncing is the latest commit to have begun.
	syncing atomic.Pointer[pendingCommit]

	failed  chan struct{}
	failure atomic.Pointer[error]
	// abandoned is set once bbolt has panicked, after which closing it could wait for ever.
	abandoned atomic.Bool
}

// Options are the optional settings of [OpenWith].
type Options struct {
	// Log is told how an upgrade is going, and what has been erased. It may be nil.
	Log *slog.Logger
	// OnHold, if set, is called as the writer is taken, and what it returns as the writer is let go.
	OnHold func() (release func())
}

// Open is [OpenWith] with no options.
func Open(path string) (*Store, error) { return OpenWith(context.Background(), path, Options{}) }

// OpenWith opens the database at path, creating it if need be. It refuses, without
// touching it, a file that is in use, is not ours, has a newer format, or is seen to be damaged.
//
// A file of an older format is copied and then migrated, and indexes that are out of
// date are rebuilt. If ctx ends or the process dies meanwhile, the next call carries on.
func OpenWith(ctx context.Context, path string, opts Options) (*Store, error) {
	if err := verifyBeforeOpening(ctx, path); err != nil {
		return nil, openError(path, err)
	}
	s, err := openFile(path, current)
	if err != nil {
		return nil, openError(path, err)
	}
	s.log = cmp.Or(opts.Log, s.log)
	if err := newUpgrader(s, s.log).run(ctx); err != nil {
		return nil, errors.Join(openError(path, err), s.Close())
	}
	s.onHold = opts.OnHold
	return s, nil
}

// openFile returns a store that is not fit for use until an [upgrader] has run.
func openFile(path string, schema *schema) (*Store, error) {
	var file *os.File
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout: lockWait, FreelistType: bolt.FreelistMapType, InitialMmapSize: mapSize(),
		OpenFile: func(name string, flag int, mode os.FileMode) (*os.File, error) {
			f, err := os.OpenFile(name, flag, mode)
			if flag&os.O_RDWR != 0 { // a backup opens it again to read
				file = f
			}
			return f, err
		},
	})
	if err != nil {
		return nil, err
	}
	db.AllocSize = growBy
	s := newStore(db, schema)
	s.file, s.pageSize = file, db.Info().PageSize
	return s, nil
}

func newStore(db *bolt.DB, schema *schema) *Store {
	return &Store{
		db: db, schema: schema, saved: newSavedGames(), writer: make(chan struct{}, 1),
		commitTx: (*bolt.Tx).Commit, failed: make(chan struct{}),
		log: slog.New(slog.DiscardHandler), forgetting: make(chan struct{}, 1), free: freePages{stale: map[boltfile.PageID]int{}},
	}
}

// Close waits for running transactions and releases the file. After some
// kinds of damage, only the end of the process releases it.
func (s *Store) Close() error {
	if s.abandoned.Load() {
		return nil
	}
	return s.db.Close()
}
