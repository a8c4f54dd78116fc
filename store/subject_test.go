package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"mancalabot/bot/chat"
)

// league shares its number with the first game.
var league = Subject{"table", 1}

func TestBoardsAreFoundByTheirMessage(t *testing.T) {
	update(t, openTemp(t), func(tx *Tx) {
		game := GameSubject(tx.AddGame(newGame(club)).ID)
		tx.SaveBoards(game, []Board{{Chat: club, Message: "4"}})
		tx.SaveBoards(league, []Board{{Chat: club, Message: "5"}})
		tx.SaveBoards(league, []Board{{Chat: club, Message: "6"}, {Chat: cafe}})
		for message, want := range map[chat.MessageID]Subject{"4": game, "5": {}, "6": league} {
			if got, ok := tx.SubjectAt(club, message); got != want || ok != (want != Subject{}) {
				t.Errorf("message %s shows %v, want %v", message, got, want)
			}
		}
		if s, ok := tx.SubjectAt(cafe, ""); ok {
			t.Errorf("no message shows %v", s)
		}
		if _, ok := tx.GameAt(club, "6"); ok || len(tx.Boards(game)) != 1 || len(tx.Boards(league)) != 2 {
			t.Error("the game and the league are mixed up")
		}
		tx.SaveBoards(league, nil)
		if tx.kv.Has(boards.Bucket, nil) || tx.kv.Has(boardsByChat, nil) {
			t.Error("something is left of no boards")
		}
	})
}

func TestShowsComeLongestWaitingFirst(t *testing.T) {
	update(t, openTemp(t), func(tx *Tx) {
		tx.Queue(club, league, Edit)
		tx.Queue(club, GameSubject(2), Post)
		tx.Queue(club, GameSubject(1), Post)
		tx.Queue(club, league, Call)
		tx.Shown(Show{Chat: club, Subject: GameSubject(2), Seq: 2})
		want := []Show{
			{Chat: club, Subject: league, Delivery: Call, Seq: 4, since: 1},
			{Chat: club, Subject: GameSubject(1), Delivery: Post, AskedFor: true, Seq: 3, since: 3},
		}
		if got := tx.Shows(club); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestJobsComeInOrderAndAreTakenOnce(t *testing.T) {
	path := closedFile(t, 1, func(tx *Tx) {
		g, _ := tx.Game(1)
		due, timer := g.Due(), Job{GameTimer, GameSubject(1)}
		early, late, dropped := Job{"early", league}, Job{"late", league}, Job{"dropped", league}
		tx.Schedule(late, noon)
		tx.Schedule(late, due.Add(time.Second))
		tx.Schedule(early, time.Time{})
		tx.Schedule(dropped, noon)
		tx.Unschedule(dropped)
		if got := slices.Collect(tx.DueJobs(due)); !slices.Equal(got, []Job{early, timer}) || tx.TakeJob(late, due) {
			t.Errorf("due first: %v", got)
		}
		now := due.Add(time.Second)
		got := slices.Collect(tx.DueJobs(now))
		if !slices.Equal(got, []Job{early, timer, late}) {
			t.Errorf("due next: %v", got)
		}
		for _, j := range got {
			if !tx.TakeJob(j, now) || tx.TakeJob(j, now) {
				t.Errorf("%v is not taken exactly once", j)
			}
		}
		// Saved unchanged, the game gets back the row that was taken.
		g, _ = tx.Game(1)
		tx.SaveGame(g)
	})
	sound(t, path)
}

func TestALeftoverTimerFiresOnce(t *testing.T) {
	path := closedFile(t, 2, func(tx *Tx) {
		g, _ := tx.Game(1)
		tx.kv.Delete(byDue, timeKey(g.Due()).Number(1))
		// In place of game 1's row, beside game 2's, and for no game.
		for id := range uint64(3) {
			tx.kv.Put(byDue, timeKey(noon).Number(id+1), []byte{})
		}
		var taken []bool
		for _, j := range slices.Collect(tx.DueJobs(noon)) {
			taken = append(taken, tx.TakeJob(j, noon))
			if g, ok := tx.Game(j.Subject.Game()); ok {
				tx.SaveGame(g)
			}
		}
		if got := fmt.Sprint(taken, dueGames(tx, noon), dueGames(tx, g.Due())); got != "[true true false] [] [1 2]" {
			t.Errorf("got %s", got)
		}
	})
	sound(t, path)
}

func TestAGameTimerCannotBeScheduled(t *testing.T) {
	if openTemp(t).Update(func(tx *Tx) error { tx.Schedule(Job{GameTimer, GameSubject(1)}, noon); return nil }) == nil {
		t.Error("it was")
	}
}
