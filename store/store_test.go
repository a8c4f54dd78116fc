package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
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

func openTemp(t testing.TB) *Store {
	s := must(Open(filepath.Join(t.TempDir(), "games.db")))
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
	_, err := Open(openTemp(t).db.Path())
	if err == nil || !strings.Contains(err.Error(), "in use by another process") {
		t.Errorf("got %v", err)
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	boltFile := func(name bucket, version string) func(string) error {
		return func(path string) error {
			db := must(bolt.Open(path, 0o600, nil))
			return errors.Join(db.Update(func(tx *bolt.Tx) error {
				return must(tx.CreateBucket([]byte(name))).Put(formatKey, []byte(version))
			}), db.Close())
		}
	}
	for want, create := range map[string]func(string) error{
		"upgrade mancalabot":        boltFile(meta, fmt.Sprint(Format()+1)),
		"not a mancalabot database": boltFile("theirs", "1"),
		"not a mancalabot":          func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("notes\n"), 9000), 0o600) },
	} {
		path := filepath.Join(t.TempDir(), "other.db")
		if err := create(path); err != nil {
			t.Fatal(err)
		}
		before := must(os.ReadFile(path))
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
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
			tx.Add(newGame(in))
		}
	})
	update(t, s, func(tx *Tx) {
		for id, after := range map[match.ID]time.Duration{1: time.Hour, 2: 2 * time.Hour} {
			g, _ := tx.Game(id)
			g.Match = must(g.Resign(bora, g.Rev, noon.Add(after)))
			tx.Save(g)
		}
		g, _ := tx.Game(3)
		g.Match = g.CallLater(noon)
		g.In(club).Adopt("7")
		tx.Save(g)
		g.In(club).Adopt("8")
		tx.Save(g)
	})
	update(t, s, func(tx *Tx) {
		here, _ := tx.LatestOf(aylin.ID, club)
		anywhere, _ := tx.LatestOf(aylin.ID, "")
		_, old := tx.ShownAt(club, "7")
		live, _ := tx.ShownAt(club, "8")
		got := fmt.Sprint(ids(tx.RunningIn(club)), ids(tx.RunningIn(cafe)), ids(tx.RunningOf(bora.ID)),
			here.ID, anywhere.ID, old, live, tx.Due(noon, 9), tx.Due(noon.Add(2*time.Minute), 9))
		if want := "[3] [] [3] 1 2 false 3 [] [3]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestARequestMadeDuringADeliverySurvivesIt(t *testing.T) {
	update(t, openTemp(t), func(tx *Tx) {
		tx.Queue(club, 2, Edit)
		tx.Queue(club, 1, Edit)
		tx.Queue(club, 2, Call)
		first, _ := tx.NextShow(club)
		tx.Queue(club, 2, Edit)
		tx.Shown(first)

		got := []string{fmt.Sprint(first.Game, first.How)}
		for show, ok := tx.NextShow(club); ok; show, ok = tx.NextShow(club) {
			got = append(got, fmt.Sprint(show.Game, show.How))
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
			tx.FirstTime(chat.EventID(fmt.Sprintf("%06d", i)))
		}
	})
	update(t, s, func(tx *Tx) {
		if n := tx.bucket(events).Stats().KeyN; n != rememberedEvents {
			t.Errorf("%d events are kept", n)
		}
		if tx.FirstTime("000001") || !tx.FirstTime("000000") {
			t.Error("the oldest is not the one forgotten")
		}
	})
}

func TestAFailedWriteLeavesItsBatchWhole(t *testing.T) {
	s := openTemp(t)
	var wg sync.WaitGroup
	for i := range 90 {
		wg.Go(func() {
			err := s.Update(func(tx *Tx) error {
				tx.Add(newGame(club))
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
		if got := ids(tx.RunningIn(club)); len(got) != 30 || got[29] != 30 {
			t.Errorf("stored %v", got)
		}
	})
}
