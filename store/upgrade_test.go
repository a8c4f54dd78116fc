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

	"github.com/google/go-cmp/cmp"
)

// releasedFile returns a database that was written by the release with format 1.
func releasedFile(t *testing.T) string {
	packed := must(os.ReadFile("../bot/tests/conversations/testdata/stored/format-1.db.gz"))
	return fileOf(t, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))))
}

// upgrade opens a file as a release with the given schema would, in small
// batches, and returns its contents and the log.
func upgrade(ctx context.Context, path string, schema *schema) (all []string, logged string, err error) {
	s := must(openFile(path, schema))
	defer s.Close()
	s.db.NoSync = true
	var log strings.Builder
	u := newUpgrader(s, slog.New(slog.NewTextHandler(&log, nil)))
	u.recordBatch, u.rowBatch = 4, 7
	if err = u.run(ctx); err == nil {
		err = s.View(func(tx *Tx) error { all = contents(tx); return nil })
	}
	return all, log.String(), err
}

func upgraded(t *testing.T, path string, schema *schema) (all []string, logged string) {
	t.Helper()
	all, logged, err := upgrade(t.Context(), path, schema)
	succeed(t, err)
	return all, logged
}

// withNewIndexVersions returns the current schema with every index in its next version.
func withNewIndexVersions() *schema {
	s := &schema{slices.Clone(current.tables), slices.Clone(current.migrations)}
	for i, t := range current.tables {
		s.tables[i].indexes = versions{}
		for index, version := range t.indexes {
			s.tables[i].indexes[index] = version + 1
		}
	}
	return s
}

func TestTheReleasedFormatMigratesWhole(t *testing.T) {
	path := releasedFile(t)
	before := sound(t, path)
	var log strings.Builder
	for range 2 {
		succeed(t, must(OpenWith(t.Context(), path, Options{Log: slog.New(slog.NewTextHandler(&log, nil))})).Close())
	}
	want := strings.Replace(before, `["format"],"value":"1"`, `["format"],"value":"`+fmt.Sprint(Format())+`"}`+"\n"+`{"bucket":"meta","key":["identity"],"value":"`+string(must(Identify(path)))+`"`, 1)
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
	path := closedFile(t, 0, func(tx *Tx) { tx.Schedule(format2ForgetJob, noon) })
	if all, _ := upgraded(t, path, current); strings.Contains(strings.Join(all, "\n"), "erasures") {
		t.Errorf("got %q", all)
	}
}

func TestUpkeepLeavesTheReleasedFormatAsItIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := releasedFile(t)
		before := sound(t, path)
		_, _, err := Compact(path)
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
	s := must(openFile(path, current))
	defer s.Close()
	succeed(t, s.View(func(tx *Tx) error { commits = tx.bolt.ID(); return nil }))
	return commits
}

func TestAnUpgradeSurvivesAKillAtEveryStep(t *testing.T) {
	// This release has a further migration, of many batches, that would show if one ran twice.
	later := withNewIndexVersions()
	later.migrations = append(later.migrations, func(tx *Tx, resume []byte) []byte {
		c := tx.bucket(people).Cursor()
		k, _ := c.Seek(resume)
		next, _ := c.Next()
		p, _ := load[Person](tx, people, k)
		p.Name += "!"
		save(tx, people, k, p)
		return next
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
	if all := strings.Join(want, "\n"); len(killed) < 25 || strings.Count(all, `!\"`) != 3 || strings.Contains(all, string(rebuilding)) {
		t.Fatalf("after %d steps:\n%s", len(killed), all)
	}

	commits := commitsOf(t, path)
	for step, path := range killed {
		s := must(openFile(path, later))
		succeed(t, errors.Join(s.View(func(tx *Tx) error {
			// The released binary opens any file that says it has format 1.
			if must(tx.fileFormat()) == 1 && tx.bucket(indexVersions) != nil {
				t.Errorf("step %d: a changed file claims format 1", step)
			}
			return nil
		}), s.Close()))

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
	upgraded(t, path, current)
	if string(must(os.ReadFile(path+".format-1"))) != "earlier" || dumped(t, path+".format-1.2") != original {
		t.Error("a copy is wrong")
	}
}

func TestNothingIsMigratedWithoutACopy(t *testing.T) {
	path := releasedFile(t)
	before := must(os.ReadFile(path))
	succeed(t, os.MkdirAll(filepath.Join(path+".format-1.partial", "in the way"), 0o700))
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "1 MB free") {
		t.Errorf("got %v", err)
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the file changed")
	}
}

func TestARebuildRepairsTheIndexes(t *testing.T) {
	leftover := func(tx *Tx) { tx.put(byDue, timeKey(noon).number(1), []byte{}) }
	for name, age := range map[string]func(*Tx){
		"another timer rule": func(tx *Tx) { leftover(tx); tx.setIndexVersion(byDue, 99) },
		"no versions":        func(tx *Tx) { leftover(tx); tx.deleteBucket(indexVersions) },
		"a new index":        func(tx *Tx) { tx.clearIndex(boardsByPlayer); tx.deleteBucket(boardsByPlayer) },
		"a lost index":       func(tx *Tx) { tx.deleteBucket(byResult) },
		"an unknown index":   func(tx *Tx) { tx.createBucket("by_mood"); tx.setIndexVersion("by_mood", 1) },
	} {
		var want []string
		path := closedFile(t, 9, func(tx *Tx) { fillEveryKind(tx); want = contents(tx); age(tx) })
		sound(t, path)
		got, _ := upgraded(t, path, current)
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
	s := must(Open(path))
	update(t, s, func(tx *Tx) { tx.MoveChat(club, cafe) })
	succeed(t, s.Close())
	all, _ := upgraded(t, path, later)
	if rows := strings.Join(all, "\n"); strings.Count(rows, `by_chat "telegram:-10\x00`) != 20 || strings.Contains(rows, `by_chat "telegram:-1\x00`) {
		t.Errorf("got:\n%s", rows)
	}
}

func TestARebuildSetsAsideADamagedGame(t *testing.T) {
	path := closedFile(t, 3, func(tx *Tx) {
		tx.put(games, numbered(uint64(2)), []byte("{"))
		tx.deleteBucket(indexVersions)
	})
	if _, log := upgraded(t, path, current); !strings.Contains(log, "set aside damaged records") {
		t.Errorf("logged:\n%s", log)
	}
	s := must(Open(path))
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
	path := closedFile(t, 1, func(tx *Tx) { fillEveryKind(tx); tx.deleteBucket(jobs) })
	if all, _ := upgraded(t, path, current); !slices.Contains(all, "jobs 0") {
		t.Errorf("got %q", all)
	}
	sound(t, path)

	_, err := Open(closedFile(t, 1, func(tx *Tx) { tx.deleteBucket(games) }))
	if err == nil || !strings.Contains(err.Error(), "damaged (no games bucket)") {
		t.Errorf("got %v", err)
	}
}

func TestOpeningACurrentFileWritesNothing(t *testing.T) {
	path := closedFile(t, 1, fillEveryKind)
	before := must(os.ReadFile(path))
	if _, log := upgraded(t, path, current); log != "" || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Errorf("the file changed, or this was logged: %s", log)
	}
}
