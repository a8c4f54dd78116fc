package kv

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	bolt "go.etcd.io/bbolt"
)

// note is the one kind of record in these tests.
type note struct{ Owner, Text string }

const byOwner Bucket = "by_owner"

var (
	notes = &Kind[note]{
		Bucket: "notes", Noun: "note", Required: true,
		Indexes: []Index[note]{{byOwner, 1, func(n note, add func(Key)) { add(Named(n.Owner)) }}},
		Validate: func(n note, _ Key) error {
			if n.Owner == "" {
				return errors.New("it is nobody's")
			}
			return nil
		},
	}
	format1 = &Schema{
		Tables:         []Table{MetaTable(func(Key, []byte) error { return nil }), notes.Table()},
		Format1Indexes: Versions{byOwner: 1},
		KeepDamaged:    func(*Tx, Damaged) {},
	}
	current = &Schema{
		Tables: format1.Tables, Format1Indexes: format1.Format1Indexes, KeepDamaged: format1.KeepDamaged,
		Migrations: []Migration{func(*Tx, []byte) []byte { return nil }},
	}
	errRefused = errors.New("refused")
)

func add(tx *Tx, owner, text string) {
	notes.Save(tx, Numbered(notes.NextNumber(tx)), note{owner, text})
}

func forget(tx *Tx, owner string) {
	for _, row := range tx.Keys(byOwner, Named(owner)) {
		notes.Remove(tx, row.AfterNames(1))
	}
	tx.RequestSweep()
}

// rewrite changes every note.
func rewrite(tx *Tx, word string) {
	for _, k := range tx.Keys(notes.Bucket, nil) {
		n, _ := notes.Load(tx, k)
		notes.Save(tx, k, note{n.Owner, n.Text + word})
	}
}

func contents(tx *Tx) (all []string) {
	for _, b := range []Bucket{notes.Bucket, byOwner} {
		for k, v := range tx.Scan(b, nil) {
			all = append(all, string(k)+string(v))
		}
	}
	return all
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(path string, schema *Schema) (*DB, error) {
	return Open(context.Background(), path, schema, Options{NoSync: true})
}

func openTemp(t *testing.T) *DB {
	db := must(open(fileOf(t, nil), current))
	t.Cleanup(func() { db.Close() })
	return db
}

func update(t *testing.T, db *DB, fn func(*Tx)) {
	t.Helper()
	succeed(t, db.Update(func(tx *Tx) error { fn(tx); return nil }))
}

func fileOf(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	succeed(t, os.WriteFile(path, data, 0o600))
	return path
}

// oldFile returns a database of format 1, whose notes lie under a branch.
func oldFile(t *testing.T) string {
	path := fileOf(t, nil)
	db := must(open(path, format1))
	update(t, db, func(tx *Tx) {
		for range 60 {
			add(tx, "Bora", strings.Repeat("his ", 100))
		}
	})
	succeed(t, db.Close())
	return path
}

func check(path string) error {
	var problems []error
	_, err := Check(context.Background(), path, current, func(problem error) { problems = append(problems, problem) })
	return errors.Join(append(problems, err)...)
}

func wantDamaged(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, ErrDamaged) {
		t.Errorf("%s: got %v, want damage", what, err)
	}
}

func TestARecordThatIsNotValidIsNeitherSavedNorFound(t *testing.T) {
	db := openTemp(t)
	if err := db.Update(func(tx *Tx) error { add(tx, "", "text"); return nil }); err == nil || !strings.Contains(err.Error(), "note 1: it is nobody's") {
		t.Errorf("got %v", err)
	}
	update(t, db, func(tx *Tx) {
		add(tx, "Bora", "text")
		tx.Put(notes.Bucket, Numbered(uint64(1)), []byte("{}"))
		if n, found := notes.First(tx, byOwner, Named("Bora")); found {
			t.Errorf("found %v", n)
		}
	})
	succeed(t, db.SetAside(func(tx *Tx) {
		if left := contents(tx); left != nil {
			t.Errorf("%q is left", left)
		}
	}))
}

func TestAFailedWriteLeavesItsBatchWhole(t *testing.T) {
	s := openTemp(t)
	var wg sync.WaitGroup
	for i := range 90 {
		wg.Go(func() {
			err := s.Update(func(tx *Tx) error {
				add(tx, "Bora", "")
				switch i % 3 {
				case 0:
					panic("on purpose")
				case 1:
					return errors.New("on purpose")
				}
				return nil
			})
			if (err == nil) != (i%3 == 2) {
				t.Errorf("write %d: %v", i, err)
			}
		})
	}
	wg.Wait()
	update(t, s, func(tx *Tx) {
		if got := tx.Keys(byOwner, nil); len(got) != 30 || got[29].LastNumber() != 30 {
			t.Errorf("stored %v", got)
		}
	})
}

func TestACommitThatMayNotBeOnDiskIsNeverSeen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, failure := openTemp(t), errors.New("input/output error")
		write := func(tx *Tx) error {
			tx.OnCommit(func() { t.Error("a hook ran") })
			add(tx, "Bora", "")
			return nil
		}

		s.commitTx = func(*bolt.Tx) error { return failure } // the sync of its pages
		if err := s.Update(write); !errors.Is(err, failure) || s.Err() != nil {
			t.Fatalf("got %v, and the store %v", err, s.Err())
		}

		read := make(chan error, 1)
		s.commitTx = func(tx *bolt.Tx) error { // the sync of its meta page
			succeed(t, tx.Commit())
			go func() { read <- s.View(func(*Tx) error { return nil }) }()
			synctest.Wait()
			return failure
		}
		for _, err := range []error{s.Update(write), <-read, s.Probe(), s.Err()} {
			if !errors.Is(err, failure) || !strings.Contains(err.Error(), "did not confirm") {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestProbeNeedsToWrite(t *testing.T) {
	succeed(t, openTemp(t).Probe())
	db := newDB(must(bolt.Open(oldFile(t), 0, &bolt.Options{ReadOnly: true})), current)
	defer db.Close()
	if db.Probe() == nil {
		t.Error("a read-only file passed")
	}
}

func TestADamagedFileIsNotMigrated(t *testing.T) {
	good := oldFile(t)
	f, data := must(Lock(good)), must(os.ReadFile(good))
	defer f.Close()
	succeed(t, f.View(current, func(tx *Tx) error { data[int(tx.bucket(notes.Bucket).Root())*os.Getpagesize()+15] ^= 0x40; return nil }))
	path := fileOf(t, data)
	db := must(openFile(path, current, Options{})) // without the check on opening, as for a large file
	wantDamaged(t, "migrating", errors.Join(newUpgrader(db, Options{}).run(t.Context()), db.Close()))
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || !bytes.Equal(data, must(os.ReadFile(path))) {
		t.Errorf("it left %v", files)
	}
}

var harms = flag.Int("harms", 60, "how many damaged files TestNoDamageCrashesAWrite tries")

// Only the branches are checked on opening, as in a large file.
func TestNoDamageCrashesAWrite(t *testing.T) {
	f := must(Lock(oldFile(t)))
	good, pageSize := must(os.ReadFile(f.file.Name()))[:f.Pages.Size()], os.Getpagesize()
	succeed(t, f.Close())
	for seed := range *harms {
		random, data := rand.New(rand.NewPCG(uint64(seed), 1)), bytes.Clone(good)
		for range 1 + random.IntN(4) {
			page := data[(2+random.IntN(len(data)/pageSize-2))*pageSize:]
			page[random.IntN(16<<random.IntN(5))] ^= 1 << random.IntN(8)
		}
		path := fileOf(t, data)
		checkErr, f := check(path), must(Lock(path))
		if err := errors.Join(verify(t.Context(), f.Pages, false), f.Close()); err != nil {
			wantDamaged(t, fmt.Sprint("seed ", seed), err)
			continue
		}
		db := must(openFile(path, format1, Options{NoSync: true}))
		err := newUpgrader(db, Options{}).run(t.Context())
		if err == nil {
			err = db.Update(func(tx *Tx) error { forget(tx, "Bora"); add(tx, "Cem", ""); return nil })
		}
		if err != nil && (checkErr == nil || strings.Contains(err.Error(), "panic")) {
			t.Errorf("seed %d: check said %v, and a write %v", seed, checkErr, err)
		}
		db.Close()
	}
}
