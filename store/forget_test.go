package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// addHistory stores an open challenge of Bora's, and then games that Aylin won.
func addHistory(tx *Tx, games int) {
	tx.Add(Game{Match: must(match.Challenge(bora, match.Player{}, engine.Games()[0], match.Terms{}, noon)), Boards: []Board{{Chat: club}}})
	for n := range games {
		g := newGame(club)
		g.Match = resignedAfterMoving(g.Match)
		g.Boards = []Board{{Chat: club, Player: bora.ID}, {Chat: directChat(aylin), Player: aylin.ID, Message: chat.MessageID(fmt.Sprint(n))}}
		tx.Add(g)
	}
}

// resignedAfterMoving returns a game that Bora has lost, and that is rated.
func resignedAfterMoving(m match.Match) match.Match {
	m.Game = must(engine.ParseRecord("mangala c a"))
	return must(m.Resign(bora, m.Rev, noon))
}

const history = 2*forgetBatch + 10

// readings is all that the store's methods say of a history.
func readings(tx *Tx) string {
	var all strings.Builder
	for n := range history {
		g, _ := tx.Game(match.ID(n + 2))
		id, _ := tx.ShownAt(directChat(aylin), chat.MessageID(fmt.Sprint(n)))
		fmt.Fprintln(&all, g.Seats, g.Boards, tx.Boards(GameSubject(g.ID)), id)
	}
	latest, _ := tx.LatestOf(aylin.ID, "")
	fmt.Fprintln(&all, latest.ID, ids(tx.AllOf(aylin)), tx.knows(aylin.ID))
	fmt.Fprintln(&all, tx.Tallies(club), tx.Tallies(directChat(aylin)), tx.Tallies(directChat(bora)))
	return all.String()
}

func TestForgettingInBatchesReadsAsIfItWereDone(t *testing.T) {
	comeBack := func(tx *Tx) {
		older, _ := tx.Game(1)
		older.Match = must(older.Accept(aylin, noon))
		older.Match = resignedAfterMoving(older.Match)
		tx.Save(older)
		tx.Add(newGame(club))
	}
	var gone, back string
	whole := openTemp(t)
	update(t, whole, func(tx *Tx) {
		addHistory(tx, history)
		tx.Forget(aylin)
		gone = readings(tx)
		comeBack(tx)
		back = readings(tx)
	})
	if strings.Contains(gone, string(aylin.ID)) || !strings.Contains(back, string(aylin.ID)) {
		t.Fatalf("forgotten:\n%s\nback:\n%s", gone, back)
	}

	s := openTemp(t)
	update(t, s, func(tx *Tx) {
		addHistory(tx, history)
		tx.BeginForgetting(aylin)
		if got := readings(tx); got != gone {
			t.Errorf("at first:\n%s\nwant:\n%s", got, gone)
		}
		comeBack(tx)
	})
	batches := 0
	for done := false; !done; batches++ {
		path := s.db.Path()
		succeed(t, s.Close())
		s = must(Open(path))
		update(t, s, func(tx *Tx) {
			if got := readings(tx); got != back || !tx.TakeJob(forgetJob, noon) {
				t.Fatalf("after %d batches there is no job, or:\n%s\nwant:\n%s", batches, got, back)
			}
			done = tx.ContinueForgetting(noon)
		})
	}
	records := func(s *Store) []string {
		lines := slices.Collect(strings.Lines(closeSound(t, s)))
		return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, `{"bucket":"meta"`) })
	}
	if !slices.Equal(records(s), records(whole)) || batches != 2 {
		t.Errorf("took %d batches, or left other records than Forget does", batches)
	}
}

func TestAShortHistoryIsErasedAtOnce(t *testing.T) {
	dump := sound(t, closedFile(t, 0, func(tx *Tx) {
		addHistory(tx, forgetBatch)
		tx.BeginForgetting(aylin)
		if due := slices.Collect(tx.DueJobs(noon)); len(due) > 0 {
			t.Errorf("left %v", due)
		}
	}))
	if strings.Contains(dump, string(aylin.ID)) {
		t.Errorf("still named in:\n%s", dump)
	}
}
