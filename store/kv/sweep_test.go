package kv

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/store/internal/boltfile"
)

// zeynep is a name that no other bytes can be taken for.
const zeynep = "Zeynep Qux"

func holdsHer(path string) bool { return bytes.Contains(must(os.ReadFile(path)), []byte(zeynep)) }

func wantNoTrace(t *testing.T, path string) {
	t.Helper()
	if holdsHer(path) {
		t.Error("her name is still in the file")
	}
}

// withHistory returns a database in which so many notes are hers that her name is in branch pages.
func withHistory(t *testing.T, count int) *DB {
	s := openTemp(t)
	for range count / 50 {
		update(t, s, func(tx *Tx) {
			for range 50 {
				add(tx, zeynep, strings.Repeat("hers ", 100))
				add(tx, "Bora", strings.Repeat("his ", 100))
			}
		})
	}
	return s
}

// forgotten is withHistory once no record names her, though the file's bytes do.
func forgotten(t *testing.T, count int) *DB {
	s := withHistory(t, count)
	if update(t, s, func(tx *Tx) { forget(tx, zeynep) }); !holdsHer(s.Path()) {
		t.Fatal("there is nothing to sweep")
	}
	return s
}

func sweep(t *testing.T, s *DB) error { return s.Sweep(t.Context(), func(*Tx) bool { return false }) }

func recordsOf(t *testing.T, s *DB) (all []string) {
	succeed(t, s.View(func(tx *Tx) error { all = contents(tx); return nil }))
	return all
}

// Salvage falls back on the commit before the last.
func TestASweepLeavesBothHeadersSound(t *testing.T) {
	s := openTemp(t)
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	checked := 0
	s.commitTx = func(tx *bolt.Tx) error {
		data := must(os.ReadFile(s.Path()))
		newest := (tx.ID() - 1) % 2
		copy(data[newest*s.pageSize:][:s.pageSize], data[(1-newest)*s.pageSize:])
		if err := check(fileOf(t, data)); err != nil {
			t.Errorf("the commit before %d: %v", tx.ID()-1, err)
		}
		checked++
		return tx.Commit()
	}
	if succeed(t, sweep(t, s)); checked < 3 {
		t.Errorf("only %d commits", checked)
	}
}

func TestASweepReachesWhatAKilledCommitWrotePastTheEnd(t *testing.T) {
	s := withHistory(t, 50)
	headers := must(os.ReadFile(s.Path()))[:2*s.pageSize]
	update(t, s, func(tx *Tx) { add(tx, zeynep, strings.Repeat(zeynep, 200_000)) })
	path := fileOf(t, append(headers, must(os.ReadFile(s.Path()))[len(headers):]...))

	s = must(open(path, current))
	defer s.Close()
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	succeed(t, sweep(t, s))
	wantNoTrace(t, path)
}

func TestASweepReachesWhatAFailedCommitWrote(t *testing.T) {
	s := forgotten(t, 50)
	succeed(t, sweep(t, s))
	s.commitTx = func(*bolt.Tx) error {
		for _, id := range append(slices.Clone(s.free.listed), s.free.fileEnd-1) {
			must(s.file.WriteAt([]byte(zeynep), s.offset(id)))
		}
		return errRefused
	}
	if err := s.Probe(); !errors.Is(err, errRefused) {
		t.Fatal(err)
	}
	s.commitTx = (*bolt.Tx).Commit
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	succeed(t, sweep(t, s))
	wantNoTrace(t, s.Path())
}

// holdSnapshot opens a snapshot. release closes it, and expects it to read as it did.
func holdSnapshot(t *testing.T, s *DB) (release func()) {
	opened, released := make(chan struct{}), make(chan struct{})
	var reader sync.WaitGroup
	reader.Go(func() {
		err := s.View(func(tx *Tx) error {
			before := contents(tx)
			close(opened)
			if <-released; !slices.Equal(before, contents(tx)) {
				t.Error("a snapshot changed")
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
	<-opened
	return func() { close(released); reader.Wait() }
}

func TestASweepWaitsForOlderSnapshotsAndSparesNewerOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := withHistory(t, 100)
		releaseOlder := holdSnapshot(t, s)
		update(t, s, func(tx *Tx) { forget(tx, zeynep) })
		swept := make(chan error, 1)
		go func() { swept <- sweep(t, s) }()
		time.Sleep(time.Minute)
		if len(swept) > 0 {
			t.Error("it did not wait")
		}

		// Pages that the sweep has listed are used, and freed again under a newer snapshot.
		releaseOlder()
		update(t, s, func(tx *Tx) { rewrite(tx, "cafe") })
		releaseNewer := holdSnapshot(t, s)
		update(t, s, func(tx *Tx) { rewrite(tx, "club") })
		succeed(t, <-swept)
		releaseNewer()
		wantNoTrace(t, s.Path())
		path := s.Path()
		succeed(t, errors.Join(s.Close(), check(path)))
	})
}

func TestAForgetDuringASweepGetsAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := withHistory(t, 50)
		release := holdSnapshot(t, s)
		update(t, s, func(tx *Tx) { forget(tx, "nobody") })
		swept := make(chan error)
		go func() { swept <- sweep(t, s) }()
		synctest.Wait()
		update(t, s, func(tx *Tx) { forget(tx, zeynep) })
		release()
		succeed(t, errors.Join(<-swept, sweep(t, s)))
		wantNoTrace(t, s.Path())
	})
}

func TestALaterSweepVisitsOnlyThePagesFreedSince(t *testing.T) {
	s := forgotten(t, 500)
	stale := func() (pages int) {
		update(t, s, func(tx *Tx) { pages = len(s.free.allStale(tx.bolt.ID())) })
		return pages
	}
	first := stale()
	succeed(t, sweep(t, s))
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	if second := stale(); first < 100 || second > 20 {
		t.Errorf("%d pages, and then %d", first, second)
	}
	succeed(t, sweep(t, s))
	s.commitTx = func(*bolt.Tx) error { return errors.New("it wrote with nobody to forget") }
	succeed(t, sweep(t, s))
}

func TestASweepOverwritesNoPageThatADamagedListCallsFree(t *testing.T) {
	s := forgotten(t, 50)
	want := recordsOf(t, s)
	update(t, s, func(tx *Tx) { s.free.stale[boltfile.PageID(tx.bucket(notes.Bucket).Root())] = 0 })
	wantDamaged(t, "sweeping", sweep(t, s))
	path := s.Path()
	succeed(t, s.Close())
	s = must(open(path, current))
	defer s.Close()
	if !slices.Equal(recordsOf(t, s), want) {
		t.Error("records changed")
	}
}

func TestASweepLeavesAFileThatHasTakenTheDatabasesName(t *testing.T) {
	s := forgotten(t, 50)
	path, other := s.Path(), must(os.ReadFile(s.Path()))
	moved := filepath.Join(t.TempDir(), "moved.db")
	succeed(t, errors.Join(os.Rename(path, moved), os.WriteFile(path, other, 0o600), sweep(t, s)))
	wantNoTrace(t, moved)
	if !bytes.Equal(other, must(os.ReadFile(path))) {
		t.Error("it was changed")
	}
}
