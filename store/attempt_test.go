package store

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

var errRefused = errors.New("refused")

// contents lists every key and counter of the file.
func contents(tx *Tx) (all []string) {
	buckets := []kv.Bucket{"index_versions", "rebuilding", "by_mood"}
	for _, t := range schema.Tables {
		all = append(all, fmt.Sprint(t.Bucket, " ", tx.kv.LastNumber(t.Bucket)))
		buckets = append(append(buckets, t.Bucket), slices.Sorted(maps.Keys(t.Indexes))...)
	}
	for _, b := range buckets {
		for k, v := range tx.kv.Scan(b, nil) {
			all = append(all, fmt.Sprintf("%s %q %q", b, k, v))
		}
	}
	return all
}

// changes each write in another way. n varies what they write.
var changes = []func(tx *Tx, n int){
	func(tx *Tx, _ int) { tx.AddGame(newGame(club)) },
	func(tx *Tx, n int) {
		tx.SaveBoards(GameSubject(1), []Board{{Chat: club, Message: chat.MessageID(fmt.Sprint(n))}})
	},
	func(tx *Tx, n int) { tx.SaveBoards(league, []Board{{Chat: club}, {Chat: cafe}}[:n]) },
	func(tx *Tx, n int) { tx.Queue(club, GameSubject(match.ID(n+1)), Post) },
	func(tx *Tx, n int) { tx.Schedule(Job{"round", league}, noon.AddDate(0, 0, n)) },
	func(tx *Tx, _ int) { tx.TakeJob(Job{GameTimer, GameSubject(1)}, noon.AddDate(1, 0, 0)) },
	func(tx *Tx, n int) { tx.RecordHeartbeat(noon.Add(time.Duration(n)*time.Hour), true) },
	func(tx *Tx, n int) {
		tx.RaiseOutage(chat.Discord, tx.Outage(chat.Discord)+time.Minute)
		tx.RecordHeartbeat(noon.AddDate(0, 0, n), false)
		tx.RaiseOutage(chat.Telegram, tx.Outage(chat.Telegram)+time.Minute)
	},
	func(tx *Tx, n int) { tx.RememberEvent(chat.EventID(fmt.Sprint(n))) },
	func(tx *Tx, _ int) { tx.MoveChat(club, cafe) },
	func(tx *Tx, _ int) { tx.Forget(aylin) },
}

func TestRefusedAttemptsMightNeverHaveRun(t *testing.T) {
	s := openTemp(t)
	update(t, s, fillEveryKind)
	update(t, s, func(tx *Tx) { g := newGame(club); g.ID = 1; tx.SaveGame(g) })
	outcome := func(t *rapid.T, fn func(*Tx)) (all []string) {
		err := s.Update(func(tx *Tx) error { fn(tx); all = contents(tx); return errRefused })
		if !errors.Is(err, errRefused) {
			t.Fatal(err)
		}
		return all
	}
	rapid.Check(t, func(t *rapid.T) {
		// play makes changes and attempts at random, and returns the changes that should stand.
		var play func(tx *Tx, depth int) []func(*Tx)
		play = func(tx *Tx, depth int) (kept []func(*Tx)) {
			for range rapid.IntRange(1, 6).Draw(t, "steps") {
				if depth == 2 || rapid.Bool().Draw(t, "change") {
					change, n := changes[rapid.IntRange(0, len(changes)-1).Draw(t, "which")], rapid.IntRange(0, 2).Draw(t, "n")
					change(tx, n)
					kept = append(kept, func(tx *Tx) { change(tx, n) })
					continue
				}
				_ = tx.Attempt(func() error {
					inner := play(tx, depth+1)
					if rapid.Bool().Draw(t, "refused") {
						return errRefused
					}
					kept = append(kept, inner...)
					return nil
				})
			}
			return kept
		}
		var kept []func(*Tx)
		got := outcome(t, func(tx *Tx) { kept = play(tx, 0) })
		want := outcome(t, func(tx *Tx) {
			for _, change := range kept {
				change(tx)
			}
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestARefusedAttemptDropsOnlyItsOwnHooks(t *testing.T) {
	var ran string
	update(t, openTemp(t), func(tx *Tx) {
		for _, result := range []error{nil, errRefused, nil} {
			err := tx.Attempt(func() error {
				tx.Queue(club, GameSubject(1), Post)
				tx.OnCommit(func() { ran += fmt.Sprint(result) })
				return result
			})
			if !errors.Is(err, result) {
				t.Errorf("got %v, want %v", err, result)
			}
		}
	})
	if ran != "<nil><nil>" {
		t.Errorf("ran %s", ran)
	}
}

func TestAFailureOfTheStoreInsideAnAttemptFailsTheTransaction(t *testing.T) {
	err := openTemp(t).Update(func(tx *Tx) error {
		_ = tx.Attempt(func() error { tx.kv.Put(chats.Bucket, nil, []byte("{}")); return errRefused })
		return nil
	})
	if err == nil || errors.Is(err, errRefused) {
		t.Errorf("got %v", err)
	}
}

func TestARefusedAttemptQueuesNoShow(t *testing.T) {
	update(t, openTemp(t), func(tx *Tx) {
		queued, _ := tx.QueuedBy(func() error {
			tx.Queue(club, GameSubject(1), Post)
			return tx.Attempt(func() error { tx.Queue(cafe, GameSubject(2), Post); return errRefused })
		})
		if len(queued) != 1 || queued[0].Chat != club {
			t.Errorf("got %+v, want the show in %s alone", queued, club)
		}
	})
}

func TestARefusedAttemptKeepsTheBeatOfAView(t *testing.T) {
	succeed(t, openTemp(t).View(func(tx *Tx) error {
		tx.RecordHeartbeat(noon, true)
		_ = tx.Attempt(func() error { tx.RecordHeartbeat(noon.Add(time.Hour), true); return errRefused })
		if got := tx.LastHeartbeat(); !got.Equal(noon) {
			t.Errorf("the last beat is %v, want %v", got, noon)
		}
		return nil
	}))
}
