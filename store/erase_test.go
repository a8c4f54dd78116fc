package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// zeynep has an id, a name and a handle that no other bytes can be taken for.
var zeynep = match.Player{ID: "telegram:7355608112", Name: "Zeynep Qux", Handle: "zq_handle"}

// tracesOf returns the files beside path, itself included, that hold a player's id, name or handle.
func tracesOf(who match.Player, path string) (files []string) {
	for _, file := range must(filepath.Glob(filepath.Join(filepath.Dir(path), "*"))) {
		data := must(os.ReadFile(file))
		holds := func(s string) bool { return s != "" && bytes.Contains(data, []byte(s)) }
		if holds(chat.UserID(who.ID).Local()) || holds(who.Name) || holds(who.Handle) {
			files = append(files, filepath.Base(file))
		}
	}
	return files
}

func wantNoTrace(t *testing.T, who match.Player, path string) {
	t.Helper()
	if files := tracesOf(who, path); files != nil {
		t.Errorf("%s is still in %v", who.Name, files)
	}
}

// addGamesOfZeynep has her play so often that her id is in branch pages.
func addGamesOfZeynep(t *testing.T, s *Store, games int) {
	for first := 0; first < games; first += 50 {
		update(t, s, func(tx *Tx) {
			for n := first; n < first+50; n++ {
				g := newGame(club)
				g.Match = resignedAfterMoving(g.Match)
				side, _ := g.SideOf(aylin)
				g.Seats[side].Player = zeynep
				g.Boards = append(g.Boards, Board{Chat: PrivateChat(zeynep), Player: zeynep.ID, Message: chat.MessageID(fmt.Sprint(n))})
				tx.AddGame(g)
				tx.AddGame(newGame(cafe))
			}
			tx.SavePerson(zeynep.ID, Person{Name: zeynep.Name, Handle: zeynep.Handle})
		})
	}
}

func recordsOf(t *testing.T, s *Store) (all []string) {
	view(t, s, func(tx *Tx) { all = contents(tx) })
	return slices.DeleteFunc(all, func(line string) bool { return strings.HasPrefix(line, `meta "sweep"`) })
}

// finishErasing does all that a bot does after a /forget.
func finishErasing(t testing.TB, s *Store, who match.Player) {
	for more := true; more; {
		update(t, s, func(tx *Tx) { more = tx.ContinueForgetting(who) })
	}
	succeed(t, errors.Join(s.ExpireCopies(time.Now()), s.Sweep(t.Context())))
}

func TestAKillAtAnyCommitOfAnErasureHarmsNothing(t *testing.T) {
	var killed []string
	path, kill := filepath.Join(t.TempDir(), "games.db"), func() {}
	s := must(Open(t.Context(), path, schema, kv.Options{NoSync: true, OnHold: func() func() { return kill }}))
	defer s.Close()
	addGamesOfZeynep(t, s, 150)
	kill = func() { killed = append(killed, fileOf(t, must(os.ReadFile(path)))) }
	update(t, s, func(tx *Tx) { tx.BeginForgetting(zeynep) })
	finishErasing(t, s, zeynep)
	wantNoTrace(t, zeynep, s.Path())
	want := recordsOf(t, s)
	if len(killed) < 30 {
		t.Fatalf("only %d kills", len(killed))
	}
	for n, path := range killed {
		if problems, err := problemsOf(path); err != nil {
			t.Fatalf("kill %d: %s", n, problems)
		}
		s := must(open(path))
		finishErasing(t, s, zeynep)
		wantNoTrace(t, zeynep, path)
		if !slices.Equal(recordsOf(t, s), want) {
			t.Errorf("kill %d leaves other records", n)
		}
		succeed(t, s.Close())
	}
}
