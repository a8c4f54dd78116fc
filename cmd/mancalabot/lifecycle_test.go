package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot"
	"mancalabot/store"
)

// logFunc is told each line of a log.
type logFunc func(line string)

func (f logFunc) Write(p []byte) (int, error) { f(string(p)); return len(p), nil }

// startAndStop runs a bot with no adapters.
func startAndStop(ctx context.Context, db database, log logFunc) error {
	opts := bot.Options{Log: slog.New(slog.NewTextHandler(log, nil))}
	return withBot(ctx, db, opts, func(context.Context, *bot.Bot, *store.Store) error { return nil })
}

func TestTheLogNamesTheDatabaseAndSaysIfItIsNew(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	for _, want := range []string{"the database is new", "opened the database"} {
		var log string
		err := startAndStop(t.Context(), "games.db", func(line string) { log += line })
		if err != nil || !strings.Contains(log, want) || !strings.Contains(log, filepath.Join(folder, "games.db")) {
			t.Errorf("got %v, and want %q with the full path in:\n%s", err, want, log)
		}
	}
}

func TestAStopDuringAnUpgradeIsNoFailure(t *testing.T) {
	packed := must(os.ReadFile("../../bot/tests/conversations/testdata/stored/format-1.db.gz"))
	released := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed)))))
	for _, moment := range []string{"migrating the", "kept a copy", "migrated the", "checking the", "passed its check"} {
		db := writeFile(t, string(released))
		// A signal gives its context a cause of its own.
		ctx, stop := context.WithCancelCause(t.Context())
		var log string
		err := startAndStop(ctx, database(db), func(line string) {
			if log += line; strings.Contains(line, moment) {
				stop(errors.New("terminated"))
			}
		})
		stop(nil)
		if err != nil || !strings.Contains(log, "the next start carries on") {
			t.Errorf("at %q: got %v after:\n%s", moment, err, log)
		}
		err = startAndStop(t.Context(), database(db), func(string) {})
		if files, _ := filepath.Glob(db + ".*"); err != nil || !slices.Equal(files, []string{db + ".format-1"}) {
			t.Errorf("at %q: the next start gave %v, and left %v", moment, err, files)
		}
	}
}

func TestHowLongABackupIsKept(t *testing.T) {
	const every = interval(6 * time.Hour)
	if got := (backups{Every: every, Keep: 8}).life(); got != 0 {
		t.Errorf("with no folder: %v", got)
	}
	if got := (backups{Dir: "backups", Every: every, Keep: 8}).life(); got != 48*time.Hour {
		t.Errorf("by default: %v", got)
	}
	if got := (backups{Dir: "backups", Every: every, Keep: math.MaxInt32}).life(); got < 200*365*24*time.Hour {
		t.Errorf("with more than a duration holds: %v", got)
	}
}
