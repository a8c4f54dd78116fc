package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// Forget does in one transaction what the bot does in several.
func (tx *Tx) Forget(who match.Player) {
	for tx.BeginForgetting(who); tx.IsLeaving(who); {
		tx.BeginForgetting(who)
	}
	for tx.ContinueForgetting(who) {
		continue
	}
}

// addHistory stores an open challenge of Bora's, and then games that Aylin won.
func addHistory(tx *Tx, games int) {
	tx.AddGame(Game{Match: must(match.Challenge(bora, match.Player{}, engine.Games()[0], match.Terms{}, noon)), Boards: []Board{{Chat: club}}})
	for n := range games {
		g := newGame(club)
		g.Match = resignedAfterMoving(g.Match)
		g.Boards = []Board{{Chat: club, Player: bora.ID}, {Chat: PrivateChat(aylin), Player: aylin.ID, Message: chat.MessageID(fmt.Sprint(n))}}
		tx.AddGame(g)
	}
}

// resignedAfterMoving returns a game that Bora has lost, and that is rated.
func resignedAfterMoving(m match.Match) match.Match {
	m.Game = must(engine.ParseRecord("mangala c a"))
	return must(m.Resign(bora, m.Rev, noon))
}

const history = 2*forgetBatch + 4

// readings is all that the store's methods say of a history.
func readings(tx *Tx) string {
	var all strings.Builder
	for n := range history {
		g, _ := tx.Game(match.ID(n + 2))
		id, _ := tx.GameAt(PrivateChat(aylin), chat.MessageID(fmt.Sprint(n)))
		fmt.Fprintln(&all, g.Seats, g.Boards, tx.Boards(GameSubject(g.ID)), id)
	}
	latest, _ := tx.LatestOf(aylin.ID, "")
	fmt.Fprintln(&all, latest.ID, ids(tx.EndedSince(aylin.ID, time.Time{}, history)), ids(tx.RunningOf(aylin.ID)), tx.Holds(aylin.ID))
	for _, in := range []chat.ID{club, PrivateChat(aylin), PrivateChat(bora)} {
		fmt.Fprintln(&all, in, slices.SortedFunc(slices.Values(tx.Tallies(in)), func(a, b Tally) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }))
	}
	return all.String()
}

func TestForgettingInBatchesReadsAsIfItWereDone(t *testing.T) {
	comeBack := func(tx *Tx) {
		older, _ := tx.Game(1)
		older.Match = must(older.Accept(aylin, noon))
		older.Match = resignedAfterMoving(older.Match)
		tx.SaveGame(older)
		tx.AddGame(newGame(club))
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
		path := s.Path()
		succeed(t, s.Close())
		s = must(open(path))
		update(t, s, func(tx *Tx) {
			if got := readings(tx); got != back || !tx.ContinueForgetting(aylin) {
				t.Fatalf("after %d batches there is nothing to do, or:\n%s\nwant:\n%s", batches, got, back)
			}
			done = len(tx.BeingForgotten()) == 0
		})
	}
	records := func(s *Store) []string {
		lines := slices.Collect(strings.Lines(closeSound(t, s)))
		return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, `{"bucket":"meta"`) })
	}
	if !slices.Equal(records(s), records(whole)) || batches != 3 {
		t.Errorf("took %d batches, or left other records than Forget does", batches)
	}
}

func TestRepeatingForgetLeavesOneErasure(t *testing.T) {
	s := openTemp(t)
	update(t, s, func(tx *Tx) {
		for range 3 {
			addHistory(tx, history)
			tx.BeginForgetting(aylin)
		}
		if n := len(tx.erasures()); n != 1 {
			t.Errorf("each read of a game goes through %d erasures", n)
		}
		for tx.ContinueForgetting(aylin) {
			continue
		}
	})
	if dump := closeSound(t, s); strings.Contains(dump, string(aylin.ID)) {
		t.Errorf("still named in:\n%s", dump)
	}
}

func TestManyRecordsAreForgottenInBatches(t *testing.T) {
	const rounds = 3
	s := openTemp(t)
	update(t, s, func(tx *Tx) {
		tx.SavePerson(aylin.ID, Person{Name: aylin.Name})
		for n := range uint64(rounds * recordsBatch) {
			tx.SaveBoards(Subject{league.Kind, n}, []Board{{Chat: PrivateChat(aylin)}})
		}
		for round := 1; round <= rounds; round++ {
			tx.BeginForgetting(aylin)
			if leaving := tx.IsLeaving(aylin); leaving != (round < rounds) || leaving != (len(tx.BeingForgotten()) == 1) {
				t.Errorf("after round %d, leaving is %v", round, leaving)
			}
		}
	})
	if dump := closeSound(t, s); strings.Contains(dump, string(PrivateChat(aylin))) || strings.Contains(dump, aylin.Name) {
		t.Errorf("still named in:\n%s", dump)
	}
}

// fillEveryKind stores records of each kind that name Aylin and the club.
func fillEveryKind(tx *Tx) {
	direct := PrivateChat(aylin)
	both := []Board{{Chat: club, Player: aylin.ID, Message: "5"}, {Chat: direct, Player: aylin.ID, Message: "6"}}
	g := newGame(club)
	g.Match, g.Boards = must(g.Resign(bora, g.Rev, noon)), both
	g = tx.AddGame(g)
	tx.SaveBoards(league, both)
	tx.Schedule(Job{"round", league}, noon)
	for _, b := range both {
		tx.SaveChat(b.Chat, Chat{Style: "emoji"})
		tx.Queue(b.Chat, GameSubject(g.ID), Post)
		tx.Queue(b.Chat, league, Call)
	}
	tx.SavePreferences(aylin.ID, match.Preferences{Mute: true})
	tx.TrackMutedHandle(match.Player{ID: aylin.ID, Handle: "aylin_d"})
	tx.SavePerson(aylin.ID, Person{Name: aylin.Name})
	tx.LearnHandle(match.Player{ID: aylin.ID, Handle: "aylin_d"}, noon)
	tx.RememberEvent("telegram:5")
	damages.Save(tx, kv.SetAsideKey(games.Bucket, kv.Numbered(uint64(9))), Damage{Name: "game 9", Players: []match.Player{aylin}, Boards: both})
	erasing.Save(tx, erasure{who: match.Player{ID: "telegram:3"}}.key(), []match.ID{})
}

func TestNoKindKeepsAForgottenPlayerOrAMovedChat(t *testing.T) {
	before := dumped(t, closedFile(t, 0, fillEveryKind))
	for _, table := range schema.Tables {
		if !strings.Contains(before, fmt.Sprintf(`"bucket":%q`, table.Bucket)) {
			t.Errorf("fillEveryKind stores nothing in %s", table.Bucket)
		}
	}
	path := closedFile(t, 0, func(tx *Tx) {
		fillEveryKind(tx)
		tx.Forget(aylin)
		tx.MoveChat(club, cafe)
	})
	after := sound(t, path)
	for _, name := range []string{aylin.Name, string(aylin.ID), string(PrivateChat(aylin)), string(club)} {
		if quoted := `"` + name + `"`; !strings.Contains(before, quoted) || strings.Contains(after, quoted) {
			t.Errorf("%s must be there before, and not after:\n%s", name, after)
		}
	}
	for _, want := range []string{
		`{"bucket":"boards","key":["table",1],"value":[{"chat":"telegram:-10","player":"departed"}]}`,
		`{"bucket":"outbox","key":["telegram:-10",1],`,
		`{"bucket":"outbox","key":["telegram:-10","table",1],`,
		`{"bucket":"jobs","key":["round","table",1],"value":"2026-03-02T12:00:00Z"}`,
	} {
		if !strings.Contains(after, want) {
			t.Errorf("no %s in:\n%s", want, after)
		}
	}
}
