// Package kv keeps typed records and their indexes in one bbolt file. It knows
// nothing of what they mean: a [Schema] declares that.
//
// It checks each page before bbolt reads it, sets damaged records aside, migrates
// older files, and can overwrite what was deleted. docs/storage.md has the details.
package kv

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	bolt "go.etcd.io/bbolt"

	"mancalabot/store/internal/boltfile"
)

const (
	// LockWait is how long opening a file waits for another process to release it.
	LockWait = 500 * time.Millisecond
	// growBy is the step in which the file grows. With a large map, bbolt's own step
	// would make even an empty file 16 MiB.
	growBy = 256 << 10
	// cacheSize is how many decoded records are kept.
	cacheSize = 256
)

// DB is an open database. It is safe for concurrent use.
type DB struct {
	bolt   *bolt.DB
	schema *Schema
	cache  *lru.Cache[place, cached]
	log    *slog.Logger
	// file is bbolt's own, which stays the right one if another takes its name.
	file     *os.File
	pageSize int

	suspects suspects
	readers  readers
	free     freePages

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

// Options are the optional settings of [Open].
type Options struct {
	// Log is told how an upgrade is going, and what has been erased.
	Log *slog.Logger
	// OnHold is called as the writer is taken, and what it returns as the writer is let go.
	OnHold func() (release func())
	// RebuildBatch is how many records the rebuilding of an index reads in one
	// transaction, which bounds its memory. The default is 50,000.
	RebuildBatch int
	// NoSync leaves syncing the file to the caller.
	NoSync bool
	// Salvaged is set for a new file that has records and no indexes. It is migrated without a copy.
	Salvaged bool
}

// Open opens the database at path, creating it if need be. It refuses, without
// touching it, a file that is in use, is not ours, has a newer format, or is seen to be damaged.
//
// A file of an older format is copied and then migrated, and indexes that are out of
// date are rebuilt. If ctx ends or the process dies meanwhile, the next call carries on.
func Open(ctx context.Context, path string, schema *Schema, opts Options) (*DB, error) {
	if err := verifyBeforeOpening(ctx, path); err != nil {
		return nil, OpenError(path, err)
	}
	db, err := openFile(path, schema, opts)
	if err != nil {
		return nil, OpenError(path, err)
	}
	if err := newUpgrader(db, opts).run(ctx); err != nil {
		return nil, errors.Join(OpenError(path, err), db.Close())
	}
	db.onHold = opts.OnHold
	return db, nil
}

// openFile returns a database that is not fit for use until an [upgrader] has run.
func openFile(path string, schema *Schema, opts Options) (*DB, error) {
	var file *os.File
	opened, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout: LockWait, FreelistType: bolt.FreelistMapType, InitialMmapSize: mapSize(), NoSync: opts.NoSync,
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
	opened.AllocSize = growBy
	db := newDB(opened, schema)
	db.file, db.pageSize, db.log = file, opened.Info().PageSize, cmp.Or(opts.Log, db.log)
	return db, nil
}

func newDB(opened *bolt.DB, schema *Schema) *DB {
	cache, _ := lru.New[place, cached](cacheSize) // only a bad size fails
	return &DB{
		bolt: opened, schema: schema, cache: cache, writer: make(chan struct{}, 1),
		commitTx: (*bolt.Tx).Commit, failed: make(chan struct{}),
		log: slog.New(slog.DiscardHandler), free: freePages{stale: map[boltfile.PageID]int{}},
	}
}

// Path returns the name that the file was opened by.
func (db *DB) Path() string { return db.bolt.Path() }

// Schema returns the one that the file was opened with.
func (db *DB) Schema() *Schema { return db.schema }

// Close waits for running transactions and releases the file. After some
// kinds of damage, only the end of the process releases it.
func (db *DB) Close() error {
	if db.abandoned.Load() {
		return nil
	}
	return db.bolt.Close()
}

// Probe reports whether the file can be read and written, by making a commit that changes no record.
func (db *DB) Probe() error {
	return db.Update(func(tx *Tx) error {
		format, err := tx.fileFormat()
		tx.setFormat(format)
		return err
	})
}
