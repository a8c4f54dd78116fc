package store

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mancalabot/bot/chat"
	"mancalabot/store/kv"
)

// program draws some changes, of which a few are refused.
func program(t *rapid.T) func(*Tx) {
	type step struct{ which, n, refusedIfZero int }
	steps := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) step {
		return step{rapid.IntRange(0, len(changes)-1).Draw(t, "which"), rapid.IntRange(0, 2).Draw(t, "n"), rapid.IntRange(0, 3).Draw(t, "refused")}
	}), 0, 5).Draw(t, "steps")
	return func(tx *Tx) {
		for _, s := range steps {
			_ = tx.Attempt(func() error {
				if changes[s.which](tx, s.n); s.refusedIfZero == 0 {
					return errRefused
				}
				return nil
			})
		}
	}
}

func TestADraftThatIsOvertakenMightHaveRunAfterwards(t *testing.T) {
	drafting, plain := openTemp(t), openTemp(t)
	rapid.Check(t, func(rt *rapid.T) {
		first, second, third, beats := program(rt), program(rt), program(rt), rapid.Bool().Draw(rt, "beats")
		// A new heartbeat conflicts only with another.
		overtaking := func(tx *Tx) {
			beat := tx.heartbeat()
			if second(tx); !beats {
				tx.setHeartbeat(beat)
			}
		}
		overtaken := func(tx *Tx) {
			if tx.RememberEvent("overtaken"); beats {
				tx.RecordHeartbeat(noon, true)
			}
			third(tx)
		}
		var outcomes [2][]string
		for i, s := range []*Store{drafting, plain} {
			update(t, s, func(tx *Tx) {
				for _, table := range schema.Tables[1:] {
					for _, b := range append(slices.Collect(maps.Keys(table.Indexes)), table.Bucket) {
						tx.kv.DeleteBucket(b)
						tx.kv.CreateBucket(b)
					}
				}
				tx.setHeartbeat(heartbeat{})
				tx.kv.Delete(kv.Meta, kv.Key("identity"))
			})
			update(t, s, func(tx *Tx) { tx.AddGame(newGame(club)); first(tx) })
			if s == plain {
				update(t, s, overtaking)
				update(t, s, overtaken)
			} else {
				runs := 0
				succeed(t, s.Decide(func(tx *Tx) error {
					if runs++; runs == 1 {
						update(t, s, overtaking)
					}
					overtaken(tx)
					return nil
				}))
			}
			succeed(t, s.View(func(tx *Tx) error { outcomes[i] = contents(tx); return nil }))
		}
		if diff := cmp.Diff(outcomes[1], outcomes[0]); diff != "" {
			rt.Fatal(diff)
		}
	})
}

// move is what an event does to the store.
func move(tx *Tx, g Game, event int) {
	tx.RememberEvent(chat.EventID(fmt.Sprint(event)))
	tx.RaiseOutage(chat.Discord, time.Duration(event)*time.Second)
	g, _ = tx.Game(g.ID)
	g.Rev++
	tx.SaveGame(g)
	tx.Queue(club, GameSubject(g.ID), Edit)
}

func TestOnlyAChangeToWhatItReadRunsADraftAgain(t *testing.T) {
	s := openTemp(t)
	var ours, theirs Game
	update(t, s, func(tx *Tx) { ours, theirs = tx.AddGame(newGame(club)), tx.AddGame(newGame(club)) })
	const maxDrafts = 3
	events := 0
	for _, c := range []struct {
		changed Game
		runs    int
	}{{theirs, 1}, {ours, maxDrafts + 1}} {
		runs, hooks := 0, 0
		succeed(t, s.Decide(func(tx *Tx) error {
			runs, events = runs+1, events+2
			if runs <= maxDrafts {
				// The writer is free, or this would wait for ever.
				update(t, s, func(tx *Tx) { move(tx, c.changed, events) })
			}
			move(tx, ours, events+1)
			tx.OnCommit(func() { hooks++ })
			return nil
		}))
		if runs != c.runs || hooks != 1 {
			t.Errorf("beside changes to game %d it ran %d times, and its hook %d", c.changed.ID, runs, hooks)
		}
	}
	update(t, s, func(tx *Tx) {
		if g, _ := tx.Game(ours.ID); g.Rev != ours.Rev+2+maxDrafts {
			t.Errorf("%d changes of %d were kept", g.Rev-ours.Rev, 2+maxDrafts)
		}
	})
}
