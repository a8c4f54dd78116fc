package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

var (
	aylin = match.Player{ID: "telegram:1", Name: "Aylin"}
	bora  = match.Player{ID: "telegram:2", Name: "Bora"}
	noon  = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
)

const club, cafe chat.ID = "telegram:-1", "telegram:-10"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// schema has no feature's records.
var schema = NewSchema()

func open(path string) (*Store, error) {
	return Open(context.Background(), path, schema, kv.Options{NoSync: true})
}

// withBolt gives fn a closed file as bbolt sees it, and commits only if write is set.
func withBolt(t testing.TB, path string, write bool, fn func(*bolt.Tx)) {
	db := must(bolt.Open(path, 0o600, &bolt.Options{ReadOnly: !write}))
	defer db.Close()
	tx := must(db.Begin(write))
	if fn(tx); write {
		succeed(t, tx.Commit())
	} else {
		succeed(t, tx.Rollback())
	}
}

func setFormat(tx *Tx, format int) { tx.kv.Put(kv.Meta, kv.FormatKey, fmt.Append(nil, format)) }

func dueGames(tx *Tx, now time.Time) (ids []match.ID) {
	for j := range tx.DueJobs(now) {
		ids = append(ids, j.Subject.Game())
	}
	return ids
}

func openTemp(t testing.TB) *Store {
	s := must(open(filepath.Join(t.TempDir(), "games.db")))
	t.Cleanup(func() { s.Close() })
	return s
}

func update(t testing.TB, s *Store, fn func(*Tx)) {
	t.Helper()
	if err := s.Update(func(tx *Tx) error { fn(tx); return nil }); err != nil {
		t.Fatal(err)
	}
}

func newGame(in chat.ID) Game {
	m := must(must(match.Challenge(bora, aylin, engine.Games()[0], match.Terms{}, noon)).Accept(aylin, noon))
	return Game{Match: m, Boards: []Board{{Chat: in}}}
}

func ids(games []Game) []match.ID {
	var all []match.ID
	for _, g := range games {
		all = append(all, g.ID)
	}
	return all
}

func TestASecondProcessIsRefused(t *testing.T) {
	_, err := open(openTemp(t).Path())
	if err == nil || !strings.Contains(err.Error(), "in use by another process") {
		t.Errorf("got %v", err)
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	boltFile := func(name kv.Bucket, version string) func(string) error {
		return func(path string) error {
			db := must(bolt.Open(path, 0o600, nil))
			return errors.Join(db.Update(func(tx *bolt.Tx) error {
				return must(tx.CreateBucket([]byte(name))).Put(kv.FormatKey, []byte(version))
			}), db.Close())
		}
	}
	for want, create := range map[string]func(string) error{
		"upgrade mancalabot":        boltFile(kv.Meta, fmt.Sprint(schema.Format()+1)),
		"not a mancalabot database": boltFile("theirs", "1"),
		"not a mancalabot":          func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("notes\n"), 9000), 0o600) },
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		if err := create(path); err != nil {
			t.Fatal(err)
		}
		before := must(os.ReadFile(path))
		if _, err := open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("%s: the file changed", want)
		}
	}
}

func TestIndexesFollowAGame(t *testing.T) {
	s := openTemp(t)
	update(t, s, func(tx *Tx) {
		for _, in := range []chat.ID{club, cafe, club} {
			tx.AddGame(newGame(in))
		}
	})
	update(t, s, func(tx *Tx) {
		for id, after := range map[match.ID]time.Duration{1: time.Hour, 2: 2 * time.Hour} {
			g, _ := tx.Game(id)
			g.Match = must(g.Resign(bora, g.Rev, noon.Add(after)))
			tx.SaveGame(g)
		}
		g, _ := tx.Game(3)
		g.Match = g.CallLater(noon)
		g.In(club).SetLive("7")
		tx.SaveGame(g)
		g.In(club).SetLive("8")
		tx.SaveGame(g)
	})
	update(t, s, func(tx *Tx) {
		here, _ := tx.LatestOf(aylin.ID, club)
		anywhere, _ := tx.LatestOf(aylin.ID, "")
		_, old := tx.GameAt(club, "7")
		live, _ := tx.GameAt(club, "8")
		got := fmt.Sprint(ids(tx.RunningIn(club)), ids(tx.RunningIn(cafe)), ids(tx.RunningOf(bora.ID)),
			here.ID, anywhere.ID, old, live, dueGames(tx, noon), dueGames(tx, noon.Add(2*time.Minute)))
		if want := "[3] [] [3] 1 2 false 3 [] [3]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestARequestMadeDuringADeliverySurvivesIt(t *testing.T) {
	update(t, openTemp(t), func(tx *Tx) {
		tx.Queue(club, GameSubject(2), Edit)
		tx.Queue(club, GameSubject(1), Edit)
		tx.Queue(club, GameSubject(2), Call)
		first := tx.Shows(club)[0]
		tx.Queue(club, GameSubject(2), Edit)
		tx.Shown(first)

		got := []string{fmt.Sprint(first.Subject.ID, first.Delivery)}
		for _, show := range tx.Shows(club) {
			got = append(got, fmt.Sprint(show.Subject.ID, show.Delivery))
			tx.Shown(show)
		}
		want := []string{fmt.Sprint(2, Call), fmt.Sprint(1, Edit), fmt.Sprint(2, Edit)}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestOnlyRecentEventsAreRemembered(t *testing.T) {
	s := openTemp(t)
	update(t, s, func(tx *Tx) {
		for i := range rememberedEvents + 1 {
			tx.RememberEvent(chat.EventID(fmt.Sprintf("%06d", i)))
		}
	})
	update(t, s, func(tx *Tx) {
		if n := len(tx.kv.Keys(events.Bucket, nil)); n != rememberedEvents {
			t.Errorf("%d events are kept", n)
		}
		if tx.RememberEvent("000001") || !tx.RememberEvent("000000") {
			t.Error("the oldest is not the one forgotten")
		}
	})
}
