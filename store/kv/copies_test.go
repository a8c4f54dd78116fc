package kv

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// endingsBeside returns what follows the database's name in those of the other files in its folder.
func endingsBeside(path string) (endings []string) {
	for _, file := range must(filepath.Glob(path + "?*")) {
		endings = append(endings, strings.TrimPrefix(file, path))
	}
	return endings
}

func putBeside(t *testing.T, path string, endings ...string) {
	for _, ending := range endings {
		succeed(t, os.WriteFile(path+ending, []byte("older"), 0o600))
	}
}

func TestTheFirstForgetDeletesTheCopiesAndPartialFiles(t *testing.T) {
	path, operators := oldFile(t), []string{".format-1.mine", ".old", ".salvaged", "2.format-1"}
	putBeside(t, path, operators...)
	putBeside(t, path, ".format-1", ".format-2.2", ".format-2.3.partial", ".partial", ".salvaged.partial")
	var log strings.Builder
	open := func() *DB {
		return must(Open(t.Context(), path, current, Options{Log: slog.New(slog.NewTextHandler(&log, nil))}))
	}
	s := open()
	succeed(t, errors.Join(s.ExpireCopies(time.Now()), sweep(t, s)))
	if got := endingsBeside(path); len(got) != 10 || !strings.Contains(log.String(), "deleted at the first /forget, or after a week") {
		t.Errorf("before any /forget there are %v, and the log has:\n%s", got, &log)
	}
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	succeed(t, s.Close())

	s = open()
	defer s.Close()
	succeed(t, errors.Join(s.ExpireCopies(time.Now()), sweep(t, s)))
	if got := endingsBeside(path); !slices.Equal(got, operators) || strings.Count(log.String(), "deleted the copy") != 3 {
		t.Errorf("there are %v, and the log has:\n%s", got, &log)
	}
}

func TestTheCopiesGoWhenTheNewestIsAWeekOld(t *testing.T) {
	path := oldFile(t)
	putBeside(t, path, ".format-1")
	succeed(t, os.Chtimes(path+".format-1", time.Time{}, time.Unix(0, 0)))
	s := must(open(path, current))
	defer s.Close()
	made := must(os.Stat(path + ".format-1.2")).ModTime()
	for _, c := range []struct {
		age  time.Duration
		want int
	}{{copyLife - time.Second, 2}, {copyLife, 0}} {
		if succeed(t, s.ExpireCopies(made.Add(c.age))); len(endingsBeside(path)) != c.want {
			t.Errorf("after %v there are %v", c.age, endingsBeside(path))
		}
	}
}

func TestADatabaseThatWasEmptiedDeletesNoCopy(t *testing.T) {
	path := oldFile(t)
	succeed(t, errors.Join(must(open(path, current)).Close(), os.Truncate(path, 0)))
	s := must(open(path, current))
	defer s.Close()
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	if succeed(t, s.ExpireCopies(time.Now().Add(2*copyLife))); len(endingsBeside(path)) != 1 {
		t.Error("the only file with the games is gone")
	}
}

func TestTheCopyStaysUntilTheMigratedFilePassesItsCheck(t *testing.T) {
	path, spare := oldFile(t), Named("nobody").Number(999)
	s := must(openFile(path, current, Options{}))
	update(t, s, func(tx *Tx) { tx.Put(byOwner, spare, []byte{}) })
	succeed(t, s.Close())

	var log strings.Builder
	s = must(Open(t.Context(), path, current, Options{Log: slog.New(slog.NewTextHandler(&log, nil))}))
	update(t, s, func(tx *Tx) { forget(tx, zeynep) })
	if succeed(t, s.ExpireCopies(time.Now().Add(2*copyLife))); len(endingsBeside(path)) != 1 || !strings.Contains(log.String(), "failed its check") {
		t.Errorf("there are %v, and the log has:\n%s", endingsBeside(path), &log)
	}
	update(t, s, func(tx *Tx) { tx.Delete(byOwner, spare) })
	succeed(t, s.Close())

	s = must(open(path, current))
	defer s.Close()
	if succeed(t, s.ExpireCopies(time.Now())); endingsBeside(path) != nil {
		t.Error("the copy has outlived the /forget and the check")
	}
}

func TestAMigrationKilledInItsFirstCommitLeavesOneCopy(t *testing.T) {
	path := oldFile(t)
	headers := must(os.ReadFile(path))[:2*os.Getpagesize()]
	s := must(openFile(path, current, Options{}))
	s.commitTx = func(tx *bolt.Tx) error {
		succeed(t, tx.Commit())
		must(s.file.WriteAt(headers, 0))
		return context.Canceled
	}
	if err := errors.Join(newUpgrader(s, Options{}).run(t.Context()), s.Close()); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if succeed(t, must(open(path, current)).Close()); len(endingsBeside(path)) != 1 {
		t.Errorf("there are %v", endingsBeside(path))
	}
}
