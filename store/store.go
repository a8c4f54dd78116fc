// Package store keeps games, chats, people and the boards that are waiting to be shown
// in one bbolt file. docs/storage.md describes the format.
package store

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// format is the version of the file's layout. A release that changes the
// meaning of stored bytes raises it and migrates older files.
const format = 1

// bucket names a top-level bucket.
type bucket string

const (
	meta      bucket = "meta"
	games     bucket = "games"
	chats     bucket = "chats"
	habits    bucket = "habits"
	people    bucket = "people"
	outbox    bucket = "outbox"
	events    bucket = "events"
	eventLog  bucket = "event_log"
	byPlayer  bucket = "by_player"
	byChat    bucket = "by_chat"
	byMessage bucket = "by_message"
	byDue     bucket = "by_due"
	byCode    bucket = "by_code"
	byResult  bucket = "by_result"

	boards         bucket = "boards"
	boardsByChat   bucket = "boards_by_chat"
	boardsByPlayer bucket = "boards_by_player"
	jobs           bucket = "jobs"
	jobsByDue      bucket = "jobs_by_due"
)

var (
	indexes = []bucket{byPlayer, byChat, byMessage, byDue, byCode, byResult, boardsByChat, boardsByPlayer, jobsByDue}
	buckets = append([]bucket{meta, games, chats, habits, people, outbox, events, eventLog, boards, jobs}, indexes...)

	formatKey = []byte("format")
)

// lockWait is how long Open waits for another process to let go of the file.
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
	db    *bolt.DB
	saved *savedGames

	// writer is held by whichever caller of Update is committing the queue.
	writer chan struct{}
	mu     sync.Mutex
	queue  []*write
}

// Open opens the database at path, creating it if need be. It refuses, without
// touching it, a file that is in use, is not ours, or has a newer format.
func Open(path string) (*Store, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType, InitialMmapSize: mapSize()})
	if err != nil {
		return nil, openError(path, err)
	}
	db.AllocSize = growBy
	if err := prepare(db); err != nil {
		return nil, errors.Join(openError(path, err), db.Close())
	}
	return &Store{db: db, saved: newSavedGames(), writer: make(chan struct{}, 1)}, nil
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

// prepare checks the format, and lays out the buckets of a new file.
func prepare(db *bolt.DB) error {
	var lacking bool
	err := db.View(func(tx *bolt.Tx) error {
		if first, _ := tx.Cursor().First(); first == nil {
			lacking = true
			return nil
		}
		lacking = slices.ContainsFunc(buckets, func(b bucket) bool { return tx.Bucket([]byte(b)) == nil })
		return checkFormat(tx)
	})
	if err != nil || !lacking {
		return err
	}
	return db.Update(func(tx *bolt.Tx) error {
		for _, name := range buckets {
			if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(meta)).Put(formatKey, []byte(strconv.Itoa(format)))
	})
}

func checkFormat(tx *bolt.Tx) error {
	b := tx.Bucket([]byte(meta))
	if b == nil {
		return errForeign
	}
	version, err := strconv.Atoi(string(b.Get(formatKey)))
	switch {
	case err != nil || version < 1:
		return errForeign
	case version > format:
		return fmt.Errorf("it has format %d, and this release reads up to format %d; upgrade mancalabot", version, format)
	}
	for _, name := range []bucket{games, chats, habits, people, outbox, events, eventLog, byPlayer, byChat, byMessage, byDue, byCode, byResult} {
		if tx.Bucket([]byte(name)) == nil {
			return fmt.Errorf("it is damaged (no %s bucket); restore a backup", name)
		}
	}
	return nil
}
