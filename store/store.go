// Package store keeps games, chats, people, timed jobs and the boards that are waiting to
// be shown, in one file of package kv. Features add their own kinds of record to it with
// [Records]. docs/storage.md describes the format.
package store

import (
	"context"
	"time"

	"mancalabot/store/kv"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	*kv.DB
	schema *Schema
	// forgetting has a value if there has been a /forget since it was last read.
	forgetting chan struct{}
}

// Open is [kv.Open] for a store.
func Open(ctx context.Context, path string, schema *Schema, opts kv.Options) (*Store, error) {
	db, err := kv.Open(ctx, path, &schema.Schema, opts)
	if err != nil {
		return nil, err
	}
	return &Store{DB: db, schema: schema, forgetting: make(chan struct{}, 1)}, nil
}

// View is [kv.DB.View].
func (s *Store) View(fn func(*Tx) error) error { return s.DB.View(s.wrap(fn)) }

// Update is [kv.DB.Update].
func (s *Store) Update(fn func(*Tx) error) error { return s.DB.Update(s.wrap(fn)) }

// UpdateWithin is [kv.DB.UpdateWithin].
func (s *Store) UpdateWithin(maxDelay time.Duration, fn func(*Tx) error) error {
	return s.DB.UpdateWithin(maxDelay, s.wrap(fn))
}

// Decide is [kv.DB.Decide].
func (s *Store) Decide(fn func(*Tx) error) error { return s.DB.Decide(s.wrap(fn)) }

func (s *Store) wrap(fn func(*Tx) error) func(*kv.Tx) error {
	return func(tx *kv.Tx) error { return fn(&Tx{kv: tx, store: s}) }
}

// Tx is a transaction. As with a [kv.Tx], its methods return no errors: the first failure fails it as a whole.
type Tx struct {
	kv *kv.Tx
	// store is nil in the transactions that package kv begins, such as a migration's.
	store *Store
	// unsavedBeat takes the place of the stored heartbeat in a transaction that cannot write.
	unsavedBeat *heartbeat
	queued      []Show
	// tookTimer is set once a game's row has been taken from by_due.
	tookTimer bool
}

// KV implements [kv.Transaction].
func (tx *Tx) KV() *kv.Tx { return tx.kv }

// OnCommit arranges for fn to run once the transaction is on disk.
func (tx *Tx) OnCommit(fn func()) { tx.kv.OnCommit(fn) }

// Attempt is [kv.Tx.Attempt].
func (tx *Tx) Attempt(fn func() error) error {
	beat, shows, failed := tx.unsavedBeat, len(tx.queued), true
	defer func() {
		if failed {
			tx.unsavedBeat, tx.queued = beat, tx.queued[:shows]
		}
	}()
	err := tx.kv.Attempt(fn)
	failed = err != nil
	return err
}
