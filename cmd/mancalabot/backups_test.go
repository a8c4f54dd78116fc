package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

func touch(_ context.Context, path string) error { return os.WriteFile(path, nil, 0o600) }

// runFor stands for one life of the process. The fake clock starts at 2000-01-01 00:00 UTC.
func runFor(t *testing.T, b backups, d time.Duration, write snapshot) {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	defer cancel()
	rotationOf(b, write).run(ctx)
}

// rotationOf takes a file's contents for its identity. Its own is empty.
func rotationOf(b backups, write snapshot) *rotation {
	identify := func(path string) (kv.Identity, error) {
		data, err := os.ReadFile(path)
		if string(data) == "unreadable" {
			err = kv.ErrDamaged
		}
		return kv.Identity(data), err
	}
	return &rotation{backups: b, write: write, identify: identify, log: slog.New(slog.DiscardHandler)}
}

func expectFiles(t *testing.T, dir, want string) {
	t.Helper()
	var names []string
	for _, f := range must(os.ReadDir(dir)) {
		names = append(names, strings.NewReplacer("mancalabot-20000101T", "", "00Z.db", "").Replace(f.Name()))
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheBackupScheduleOutlivesRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := backups{Dir: t.TempDir(), Every: interval(time.Hour), Keep: 3}
		for range 4 {
			runFor(t, b, 25*time.Minute, touch)
		}
		expectFiles(t, b.Dir, "0000 0100")
		runFor(t, b, 3*time.Hour, touch)
		expectFiles(t, b.Dir, "0200 0300 0400")
		time.Sleep(2 * time.Hour)
		runFor(t, b, time.Minute, touch)
		expectFiles(t, b.Dir, "0300 0400 0640")
	})
}

func TestAFailedBackupDeletesNoneAndIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := backups{Dir: t.TempDir(), Every: interval(time.Hour), Keep: 1}
		runFor(t, b, time.Minute, touch)
		mended := time.Now().Add(66 * time.Minute)
		runFor(t, b, 90*time.Minute, func(ctx context.Context, path string) error {
			expectFiles(t, b.Dir, "0000")
			if time.Now().Before(mended) {
				return errors.New("no space left")
			}
			return touch(ctx, path)
		})
		expectFiles(t, b.Dir, "0110")
	})
}

func TestRotationDeletesOnlyItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := backups{Dir: t.TempDir(), Every: interval(time.Hour), Keep: 1}
		ahead, killed := b.path(time.Now().Add(23*time.Hour)), b.path(time.Now().Add(-time.Hour))+".partial"
		for _, path := range []string{ahead, killed, filepath.Join(b.Dir, "mancalabot.db")} {
			if err := touch(t.Context(), path); err != nil {
				t.Fatal(err)
			}
		}
		runFor(t, b, 90*time.Minute, touch)
		expectFiles(t, b.Dir, "0100 2300 mancalabot.db")
		if err := b.prepare(database(ahead)); err == nil || !strings.Contains(err.Error(), "one of the backups") {
			t.Errorf("serving from a backup: got %v", err)
		}
	})
}

func TestADamagedBackupPushesNoneOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := backups{Dir: t.TempDir(), Every: interval(time.Hour), Keep: 2}
		began := time.Now()
		r := rotationOf(b, func(ctx context.Context, path string) error {
			if hour := int(time.Since(began).Hours()); hour >= 2 && hour <= 5 {
				return errors.Join(kv.ErrDamaged, touch(ctx, path+upkeep.DamagedSuffix))
			}
			return touch(ctx, path)
		})
		go r.run(t.Context())
		time.Sleep(330 * time.Minute)
		expectFiles(t, b.Dir, "0000 0100 0500.damaged")
		expectState(t, r, backupDamaged)
		time.Sleep(time.Hour)
		expectFiles(t, b.Dir, "0100 0600")
		expectState(t, r, backupsOK)
	})
}

func expectState(t *testing.T, r *rotation, want backupState) {
	t.Helper()
	if got := r.state(); got != want {
		t.Errorf("backups are %q, want %q", got, want)
	}
}

func TestOnlyADatabasesOwnBackupsAreCountedOrDeleted(t *testing.T) {
	for contents, state := range map[string]backupState{"another": backupsForeign, "unreadable": backupUnreadable} {
		synctest.Test(t, func(t *testing.T) {
			b := backups{Dir: t.TempDir(), Every: interval(time.Hour), Keep: 2}
			other := b.path(time.Now())
			if err := os.WriteFile(other, []byte(contents), 0o600); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Minute)
			r := rotationOf(b, touch)
			expectState(t, r, state)
			go r.run(t.Context())
			time.Sleep(210 * time.Minute)
			expectFiles(t, b.Dir, "0000 0201 0301")
			expectState(t, r, state)
			if err := os.Remove(other); err != nil {
				t.Fatal(err)
			}
			expectState(t, r, backupsOK)
		})
	}
}
