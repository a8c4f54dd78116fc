package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"mancalabot/store/kv"
	"mancalabot/store/upkeep"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"
)

// releasedFile returns a database that was written by the release with format 1.
func releasedFile(t *testing.T) string {
	packed := must(os.ReadFile("../bot/tests/conversations/testdata/stored/format-1.db.gz"))
	return fileOf(t, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))))
}

// upgrade opens a file as a release with the given schema would, in small
// batches, and returns its contents and the log.
func upgrade(ctx context.Context, path string, schema *Schema) (all []string, logged string, err error) {
	var log strings.Builder
	s, err := Open(ctx, path, schema, kv.Options{Log: slog.New(slog.NewTextHandler(&log, nil)), RebuildBatch: 2, NoSync: true})
	if err == nil {
		err = errors.Join(s.View(func(tx *Tx) error { all = contents(tx); return nil }), s.Close())
	}
	return all, log.String(), err
}

func upgraded(t *testing.T, path string, schema *Schema) (all []string, logged string) {
	t.Helper()
	all, logged, err := upgrade(t.Context(), path, schema)
	succeed(t, err)
	return all, logged
}

// withNewIndexVersions returns the schema with every index in its next version.
func withNewIndexVersions() *Schema {
	s := NewSchema()
	for _, t := range s.Tables {
		for index := range t.Indexes {
			t.Indexes[index]++
		}
	}
	return s
}

func TestTheReleasedFormatMigratesWhole(t *testing.T) {
	path := releasedFile(t)
	before := sound(t, path)
	var log strings.Builder
	for range 2 {
		succeed(t, must(Open(t.Context(), path, schema, kv.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})).Close())
	}
	want := strings.Replace(before, `["format"],"value":"1"`, `["format"],"value":"`+fmt.Sprint(schema.Format())+`"}`+"\n"+`{"bucket":"meta","key":["identity"],"value":"`+string(must(upkeep.Identify(path, &schema.Schema)))+`"`, 1)
	want = `{"bucket":"meta","key":["copies"],"value":"{\"checked\":true}"}` + "\n" + want
	after, _, _ := strings.Cut(sound(t, path), `{"bucket":"handles"`)
	if diff := cmp.Diff(want, after); diff != "" || want == before {
		t.Errorf("only meta and the handles should change:\n%s", diff)
	}
	if sound(t, path+".format-1") != before {
		t.Error("the copy differs")
	}
	if got := log.String(); strings.Count(got, "migrated the database") != 1 || !strings.Contains(got, path+".format-1") {
		t.Errorf("logged:\n%s", got)
	}
}

func TestTheJobOfAnOlderErasureIsDropped(t *testing.T) {
	path := closedFile(t, 0, func(tx *Tx) { setFormat(tx, 2); tx.Schedule(Job{"forget", Subject{Kind: "erasures"}}, noon) })
	if all, _ := upgraded(t, path, schema); strings.Contains(strings.Join(all, "\n"), "erasures") {
		t.Errorf("got %q", all)
	}
}

func TestUpkeepLeavesTheReleasedFormatAsItIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := releasedFile(t)
		before := sound(t, path)
		_, _, err := upkeep.Compact(t.Context(), path, &schema.Schema)
		succeed(t, err)
		if after := sound(t, path); after != before || !strings.Contains(after, `["format"],"value":"1"`) {
			t.Errorf("got:\n%s", after)
		}
	})
}

// watched calls look whenever an upgrade asks whether to go on: before each
// transaction, and each write to the copy.
type watched struct {
	context.Context
	look func() error
}

func (w watched) Err() error { return w.look() }

func commitsOf(t *testing.T, path string) (commits int) {
	withBolt(t, path, false, func(tx *bolt.Tx) { commits = tx.ID() })
	return commits
}

func TestAnUpgradeSurvivesAKillAtEveryStep(t *testing.T) {
	// This release has a further migration, of many batches, that would show if one ran twice.
	later := withNewIndexVersions()
	later.Migrations = append(later.Migrations, func(tx *kv.Tx, resume []byte) []byte {
		k := bytes.Clone(tx.FirstFrom(people.Bucket, resume))
		p, _ := people.Load(tx, k)
		p.Name += "!"
		people.Save(tx, k, p)
		return tx.FirstFrom(people.Bucket, append(k, 0))
	})

	path := releasedFile(t)
	original := dumped(t, path)
	var killed []string // the database as a kill at each step leaves it, with all beside it
	want, _, err := upgrade(watched{t.Context(), func() error {
		folder := t.TempDir()
		killed = append(killed, filepath.Join(folder, filepath.Base(path)))
		return os.CopyFS(folder, os.DirFS(filepath.Dir(path)))
	}}, path, later)
	succeed(t, err)
	if all := strings.Join(want, "\n"); len(killed) < 25 || strings.Count(all, `!\"`) != 3 || strings.Contains(all, "rebuilding") {
		t.Fatalf("after %d steps:\n%s", len(killed), all)
	}

	commits := commitsOf(t, path)
	for step, path := range killed {
		withBolt(t, path, false, func(tx *bolt.Tx) {
			// The released binary opens any file that says it has format 1.
			if string(tx.Bucket([]byte(kv.Meta)).Get(kv.FormatKey)) == "1" && tx.Bucket([]byte("index_versions")) != nil {
				t.Errorf("step %d: a changed file claims format 1", step)
			}
		})
		got, _ := upgraded(t, path, later)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("step %d:\n%s", step, diff)
		}
		if got := commitsOf(t, path); got != commits {
			t.Errorf("step %d: it took %d commits, and %d without the kill", step, got, commits)
		}
		if len(must(filepath.Glob(path+".format-*"))) != 1 || dumped(t, path+".format-1") != original {
			t.Errorf("step %d: there is not exactly one copy of the original", step)
		}
	}
}

func TestAnEarlierCopyIsKept(t *testing.T) {
	path := releasedFile(t)
	original := dumped(t, path)
	succeed(t, os.WriteFile(path+".format-1", []byte("earlier"), 0o600))
	upgraded(t, path, schema)
	if string(must(os.ReadFile(path+".format-1"))) != "earlier" || dumped(t, path+".format-1.2") != original {
		t.Error("a copy is wrong")
	}
}

func TestNothingIsMigratedWithoutACopy(t *testing.T) {
	path := releasedFile(t)
	before := must(os.ReadFile(path))
	succeed(t, os.MkdirAll(filepath.Join(path+".format-1.partial", "in the way"), 0o700))
	if _, err := open(path); err == nil || !strings.Contains(err.Error(), "1 MB free") {
		t.Errorf("got %v", err)
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the file changed")
	}
}

func TestARebuildRepairsTheIndexes(t *testing.T) {
	leftover := func(tx *Tx) { tx.kv.Put(byDue, timeKey(noon).Number(1), []byte{}) }
	for name, age := range map[string]func(*Tx){
		"another timer rule": func(tx *Tx) { leftover(tx); tx.kv.SetIndexVersion(byDue, 99) },
		"no versions":        func(tx *Tx) { leftover(tx); tx.kv.DeleteBucket("index_versions") },
		"a new index": func(tx *Tx) {
			tx.kv.Delete("index_versions", kv.Key(boardsByPlayer))
			tx.kv.DeleteBucket(boardsByPlayer)
		},
		"a lost index":     func(tx *Tx) { tx.kv.DeleteBucket(byResult) },
		"an unknown index": func(tx *Tx) { tx.kv.CreateBucket("by_mood"); tx.kv.SetIndexVersion("by_mood", 1) },
	} {
		var want []string
		path := closedFile(t, 9, func(tx *Tx) { fillEveryKind(tx); want = contents(tx); age(tx) })
		sound(t, path)
		got, _ := upgraded(t, path, schema)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestARebuildIsNotResumedOnceAnotherReleaseHasRun(t *testing.T) {
	path, later := closedFile(t, 20, unchanged), withNewIndexVersions()
	steps := 0
	_, log, err := upgrade(watched{t.Context(), func() error {
		if steps++; steps > 5 {
			return context.Canceled
		}
		return nil
	}}, path, later)
	if !errors.Is(err, context.Canceled) || !strings.Contains(log, "rebuilding") {
		t.Fatalf("got %v after:\n%s", err, log)
	}
	s := must(open(path))
	update(t, s, func(tx *Tx) { tx.MoveChat(club, cafe) })
	succeed(t, s.Close())
	all, _ := upgraded(t, path, later)
	if rows := strings.Join(all, "\n"); strings.Count(rows, `by_chat "telegram:-10\x00`) != 20 || strings.Contains(rows, `by_chat "telegram:-1\x00`) {
		t.Errorf("got:\n%s", rows)
	}
}

func TestARebuildSetsAsideADamagedGame(t *testing.T) {
	path := closedFile(t, 3, func(tx *Tx) {
		tx.kv.Put(games.Bucket, kv.Numbered(uint64(2)), []byte("{"))
		tx.kv.DeleteBucket("index_versions")
	})
	if _, log := upgraded(t, path, schema); !strings.Contains(log, "set aside damaged records") {
		t.Errorf("logged:\n%s", log)
	}
	s := must(open(path))
	defer s.Close()
	update(t, s, func(tx *Tx) {
		if got := ids(tx.RunningIn(club)); len(got) != 2 {
			t.Errorf("running: %v", got)
		}
	})
	if found := must(s.SetAside()); len(found) != 1 || found[0].Name != "game 2" || string(found[0].Data) != "{" {
		t.Errorf("reported %+v", found)
	}
}

func TestOnlyALaterBucketMayBeMissing(t *testing.T) {
	path := closedFile(t, 1, func(tx *Tx) { fillEveryKind(tx); tx.kv.DeleteBucket(jobs.Bucket) })
	if all, _ := upgraded(t, path, schema); !slices.Contains(all, "jobs 0") {
		t.Errorf("got %q", all)
	}
	sound(t, path)

	_, err := open(closedFile(t, 1, func(tx *Tx) { tx.kv.DeleteBucket(games.Bucket) }))
	if err == nil || !strings.Contains(err.Error(), "damaged (no games bucket)") {
		t.Errorf("got %v", err)
	}
}

func TestOpeningACurrentFileWritesNothing(t *testing.T) {
	path := closedFile(t, 1, fillEveryKind)
	before := must(os.ReadFile(path))
	if _, log := upgraded(t, path, schema); log != "" || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("the file changed, or this was logged: %s", log)
	}
}
