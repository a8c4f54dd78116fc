package kv

import (
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// readers knows which commits the open snapshots are of.
type readers struct {
	mu sync.Mutex
	// commits has one entry for each snapshot, oldest first.
	commits []int
}

// view is [bolt.DB.View].
func (r *readers) view(db *bolt.DB, fn func(*bolt.Tx) error) error {
	btx, err := r.begin(db)
	if err != nil {
		return err
	}
	defer r.end(btx.ID())
	defer btx.Rollback() //nolint:errcheck // it fails only for one that has ended
	return fn(btx)
}

func (r *readers) begin(db *bolt.DB) (*bolt.Tx, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	btx, err := db.Begin(false)
	if err == nil {
		r.commits = append(r.commits, btx.ID())
	}
	return btx, err
}

func (r *readers) end(commit int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.Index(r.commits, commit)
	r.commits = slices.Delete(r.commits, i, i+1)
}

// anyBefore reports whether a snapshot of an earlier commit is open.
func (r *readers) anyBefore(commit int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.commits) > 0 && r.commits[0] < commit
}
