package store

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"mancalabot/store/kv"
	"mancalabot/store/upkeep"

	bolt "go.etcd.io/bbolt"
)

// closedFile returns a database of so many games, after change has been at it.
func closedFile(t *testing.T, count int, change func(*Tx)) string {
	t.Helper()
	s := openTemp(t)
	path := s.Path()
	update(t, s, func(tx *Tx) {
		for range count {
			tx.Queue(club, GameSubject(tx.AddGame(newGame(club)).ID), Post)
		}
		tx.Park(cafe, "")
		tx.RememberEvent("telegram:5")
	})
	update(t, s, change)
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	return path
}

func unchanged(*Tx) {}

func problemsOf(path string) (string, error) {
	var problems []error
	_, err := kv.Check(context.Background(), path, &schema.Schema, func(problem error) { problems = append(problems, problem) })
	if err == nil {
		return "", errors.Join(problems...)
	}
	return errors.Join(append(problems, err)...).Error(), err
}

func dumped(t *testing.T, path string) string {
	t.Helper()
	var out strings.Builder
	if err := upkeep.Dump(path, &schema.Schema, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// sound returns the dump of a file that must pass its check.
func sound(t *testing.T, path string) string {
	t.Helper()
	if problems, err := problemsOf(path); err != nil {
		t.Error(problems)
	}
	return dumped(t, path)
}

func TestCheckFindsDamage(t *testing.T) {
	row := func(tx *Tx) kv.Key {
		g, _ := tx.Game(1)
		return kv.Key(rowsOf(g)[0].Key)
	}
	for want, damage := range map[string]func(*Tx){
		"games [1]": func(tx *Tx) { tx.kv.Put(games.Bucket, kv.Numbered(uint64(1)), []byte("{")) },
		"calls itself 2": func(tx *Tx) {
			tx.kv.Put(games.Bucket, kv.Numbered(uint64(1)), tx.kv.Get(games.Bucket, kv.Numbered(uint64(2))))
		},
		"malformed key":         func(tx *Tx) { tx.kv.Put(games.Bucket, kv.Key("x"), []byte("{}")) },
		"chats [telegram:-1]":   func(tx *Tx) { tx.kv.Put(chats.Bucket, kv.Named(club), []byte("7")) },
		"outbox [telegram:-1 2": func(tx *Tx) { tx.kv.Put(outbox.Bucket, showKey(club, GameSubject(2)), []byte("x")) },
		"would be overwritten":  func(tx *Tx) { g := newGame(club); g.ID = 3; tx.SaveGame(g) },
		"lacks the row":         func(tx *Tx) { tx.kv.Delete(byChat, row(tx)) },
		"by_message has the":    func(tx *Tx) { tx.kv.Put(byMessage, row(tx), []byte{}) },
		"by_chat has the":       func(tx *Tx) { tx.kv.Delete(games.Bucket, kv.Numbered(uint64(2))) },
		"jobs_by_due has the":   func(tx *Tx) { tx.kv.Put(jobsByDue, timeKey(noon), []byte{}) },
		"boards_by_chat lacks":  func(tx *Tx) { tx.kv.Put(boards.Bucket, league.key(), []byte(`[{"chat":"a"}]`)) },
		"by_due has the":        func(tx *Tx) { tx.kv.Put(byDue, kv.Key("x"), []byte{}) },
	} {
		if got, _ := problemsOf(closedFile(t, 2, damage)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCheckFindsEveryDamagedPage(t *testing.T) {
	path := closedFile(t, 20, unchanged)
	db := must(bolt.Open(path, 0, &bolt.Options{ReadOnly: true, PreLoadFreelist: true}))
	tx, size := must(db.Begin(false)), db.Info().PageSize
	var used []int
	for id := 2; id < int(tx.Size())/size; id++ {
		if page := must(tx.Page(id)); page.Type != "free" {
			used = append(used, id)
			id += page.OverflowCount
		}
	}
	if err := errors.Join(tx.Rollback(), db.Close()); err != nil || len(used) < 3 {
		t.Fatal(used, err)
	}
	sound := must(os.ReadFile(path))
	for _, id := range used {
		for name, damage := range map[string]func(page []byte){
			"wiped":       func(page []byte) { clear(page) },
			"endless":     func(page []byte) { page[15] = 0x7f },
			"wild offset": func(page []byte) { page[19], page[23] = 0x70, 0x70 },
		} {
			data := bytes.Clone(sound)
			damage(data[id*size:][:size])
			if got, _ := problemsOf(fileOf(t, data)); !strings.Contains(got, "damaged") {
				t.Errorf("page %d, %s: got %q", id, name, got)
			}
		}
	}
}

func fileOf(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestUpkeepLeavesOtherFilesAlone(t *testing.T) {
	for want, path := range map[string]string{
		"no such file":       filepath.Join(t.TempDir(), "missing.db"),
		"not a mancalabot":   fileOf(t, nil),
		"cut short":          fileOf(t, must(os.ReadFile(closedFile(t, 50, unchanged)))[:4*os.Getpagesize()]),
		"upgrade mancalabot": closedFile(t, 1, func(tx *Tx) { tx.kv.Put(kv.Meta, kv.FormatKey, []byte(strconv.Itoa(schema.Format()+1))) }),
		"is damaged":         closedFile(t, 1, func(tx *Tx) { tx.kv.Put(chats.Bucket, kv.Named(club), []byte("7")) }),
		"was interrupted":    closedFile(t, 1, func(tx *Tx) { tx.kv.Put(kv.Meta, kv.Key("migration"), []byte("7")) }),
		"in use":             openTemp(t).Path(),
	} {
		synctest.Test(t, func(t *testing.T) {
			before, missing := os.ReadFile(path)
			_, checkErr := problemsOf(path)
			_, _, compactErr := upkeep.Compact(t.Context(), path, &schema.Schema)
			for _, err := range []error{checkErr, compactErr, upkeep.Dump(path, &schema.Schema, io.Discard)} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v, want %q", err, want)
				}
			}
			if after, err := os.ReadFile(path); !bytes.Equal(before, after) || (err == nil) != (missing == nil) {
				t.Errorf("%s: the file has changed", want)
			}
		})
	}
}

func TestDumpGoesOnAfterDamage(t *testing.T) {
	var out strings.Builder
	err := upkeep.Dump(closedFile(t, 2, func(tx *Tx) { tx.kv.Put(games.Bucket, kv.Numbered(uint64(1)), []byte("{")) }), &schema.Schema, &out)
	if err == nil || !strings.Contains(err.Error(), "left out: 1") {
		t.Errorf("got %v", err)
	}
	for _, want := range []string{
		`{"bucket":"games","key":[2],"value":{"id":2,`,
		`{"bucket":"chats","key":["telegram:-10"],"value":{"parked":true}}`,
		`{"bucket":"event_log","key":[1],"value":"telegram:5"}`,
	} {
		if !strings.Contains(out.String(), "\n"+want) {
			t.Errorf("no %s in:\n%s", want, &out)
		}
	}
}

func TestCompactKeepsEverything(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := closedFile(t, 50, unchanged)
		link := filepath.Join(t.TempDir(), "link.db")
		if err := errors.Join(os.Symlink(path, link), os.Chmod(path, 0o640), os.WriteFile(path+".partial", []byte("left"), 0o600)); err != nil {
			t.Fatal(err)
		}
		want := dumped(t, path)
		before, after, err := upkeep.Compact(t.Context(), link, &schema.Schema)
		if info := must(os.Stat(path)); err != nil || after >= before || info.Size() != after || info.Mode() != 0o640 {
			t.Errorf("from %d to %d bytes, %v; the file has %d and mode %v", before, after, err, info.Size(), info.Mode())
		}
		if problems, err := problemsOf(path); err != nil || dumped(t, path) != want {
			t.Errorf("the contents have changed: %s", problems)
		}
		s := must(open(path))
		defer s.Close()
		update(t, s, func(tx *Tx) {
			if id := tx.AddGame(newGame(club)).ID; id != 51 {
				t.Errorf("the next game is %d", id)
			}
		})
	})
}

func TestCompactOutwaitsAStartingBot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := closedFile(t, 1, unchanged)
		old := must(os.Open(path))
		var compacting sync.WaitGroup
		defer compacting.Wait()
		compacting.Go(func() {
			if _, _, err := upkeep.Compact(t.Context(), path, &schema.Schema); err != nil {
				t.Error(err)
			}
		})
		synctest.Wait()
		openedEarlier := func(string, int, os.FileMode) (*os.File, error) { return old, nil }
		if db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: kv.LockWait, OpenFile: openedEarlier}); err == nil {
			db.Close()
			t.Error("the replaced file could be locked")
		}
	})
}

func TestABackupDuringPlayIsSound(t *testing.T) {
	s, path := openTemp(t), filepath.Join(t.TempDir(), "backup.db")
	add := func(tx *Tx) error { tx.AddGame(newGame(club)); return nil }
	ctx, stop := context.WithCancel(t.Context())
	var players sync.WaitGroup
	defer players.Wait()
	defer stop()
	players.Go(func() {
		for ctx.Err() == nil {
			if err := s.Update(add); err != nil {
				t.Error(err)
				return
			}
		}
	})
	for stored := 1; stored <= 5; stored++ {
		if err := errors.Join(s.Update(add), s.Snapshot(ctx, path)); err != nil {
			t.Fatal(err)
		}
		if count, err := kv.Check(context.Background(), path, &schema.Schema, func(problem error) { t.Error(problem) }); err != nil || count < stored {
			t.Errorf("got %d games, %v; want at least %d", count, err, stored)
		}
	}
}

func TestAnInterruptedBackupLeavesNoTrace(t *testing.T) {
	path := fileOf(t, []byte("earlier"))
	ctx, stop := context.WithCancel(t.Context())
	stop()
	err := openTemp(t).Snapshot(ctx, path)
	if files := must(os.ReadDir(filepath.Dir(path))); err == nil || len(files) != 1 || string(must(os.ReadFile(path))) != "earlier" {
		t.Errorf("got %v, leaving %v", err, files)
	}
}
