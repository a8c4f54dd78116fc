package store

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

func view(t testing.TB, s *Store, fn func(*Tx)) {
	t.Helper()
	succeed(t, s.View(func(tx *Tx) error { fn(tx); return nil }))
}

// closeSound closes a store, checks it, and returns its dump.
func closeSound(t *testing.T, s *Store) string {
	t.Helper()
	path := s.Path()
	succeed(t, s.Close())
	return sound(t, path)
}

func TestADamagedGameIsSetAsideWhereverItIsMet(t *testing.T) {
	later := noon.Add(48 * time.Hour)
	for name, meet := range map[string]func(*Store) error{
		"a read": func(s *Store) error { return s.View(func(tx *Tx) error { tx.RunningOf(aylin.ID); return nil }) },
		"a timer": func(s *Store) error {
			return s.Update(func(tx *Tx) error { tx.TakeJob(Job{GameTimer, GameSubject(1)}, later); return nil })
		},
		"a write that rolls back": func(s *Store) error {
			if err := s.Update(func(tx *Tx) error { tx.Game(1); return errRefused }); !errors.Is(err, errRefused) {
				return err
			}
			return nil
		},
	} {
		for _, value := range []string{"", "{", `{"id":1,"stage":"playing"}`, `{"id":2,"stage":"choosing"}`, `{"stage":"open","record":"mangala z"}`} {
			s := openTemp(t)
			update(t, s, func(tx *Tx) {
				g := newGame(club)
				g.Boards[0].Message = "7"
				tx.AddGame(g)
				tx.AddGame(newGame(club))
				tx.kv.Put(games.Bucket, kv.Numbered(match.ID(1)), []byte(value))
			})
			must(s.SetAside())
			succeed(t, meet(s))
			found := must(s.SetAside())
			if len(found) != 1 || found[0].Name != "game 1" || string(found[0].Data) != value || len(found[0].Players) != 2 {
				t.Fatalf("%s of %q: set aside %+v", name, value, found)
			}
			view(t, s, func(tx *Tx) {
				id, _ := tx.DamagedAt(club, "7")
				show := tx.Shows(club)[0]
				if running := ids(tx.RunningIn(club)); id != 1 || show.Subject != (Subject{DamageKind, 1}) || !slices.Equal(running, []match.ID{2}) {
					t.Errorf("%s of %q: the board is of game %d; queued %v; running %v", name, value, id, show, running)
				}
			})
			succeed(t, meet(s))
			if again := must(s.SetAside()); len(again) > 0 {
				t.Errorf("%s of %q: reported again: %+v", name, value, again)
			}
			closeSound(t, s)
		}
	}
}

func TestNoOtherDamagedRecordBlocksAnybody(t *testing.T) {
	s, job := openTemp(t), Job{"round", league}
	update(t, s, func(tx *Tx) {
		fillEveryKind(tx)
		tx.RecordHeartbeat(noon, true)
		tx.RecordHeartbeat(noon.Add(time.Hour), true)
	})
	broken := []struct {
		kv.Bucket
		kv.Key
	}{
		{chats.Bucket, kv.Named(club)}, {preferences.Bucket, kv.Named(aylin.ID)}, {people.Bucket, kv.Named(aylin.ID)},
		{outbox.Bucket, showKey(club, GameSubject(1))}, {outbox.Bucket, append(kv.Named(club), '?')},
		{boards.Bucket, league.key()}, {jobs.Bucket, job.key()}, {kv.Meta, heartbeatKey},
	}
	must(s.SetAside())
	update(t, s, func(tx *Tx) {
		for _, e := range broken {
			tx.kv.Put(e.Bucket, e.Key, []byte("{?"))
		}
	})
	update(t, s, func(tx *Tx) {
		tx.Chat(club)
		tx.Preferences(aylin.ID)
		tx.Boards(league)
		tx.Shows(club)
		p := tx.Person(aylin.ID)
		p.Name = "Aylin D"
		tx.SavePerson(aylin.ID, p)
		if tx.TakeJob(job, noon.Add(-time.Second)) || !tx.TakeJob(job, noon) {
			t.Error("the job did not keep its time")
		}
		if down := tx.heartbeat().Down; down != time.Hour {
			t.Errorf("downtime is %v", down)
		}
	})
	found := must(s.SetAside())
	if len(found) != len(broken) || slices.ContainsFunc(found, func(d Damage) bool { return string(d.Data) != "{?" }) {
		t.Errorf("set aside %+v", found)
	}
	view(t, s, func(tx *Tx) {
		if shows, name := tx.Shows(club), tx.Person(aylin.ID).Name; len(shows) != 3 || len(tx.Boards(league)) != 2 || name != "Aylin D" {
			t.Errorf("queued %v; the name is %q", shows, name)
		}
	})
	update(t, s, func(tx *Tx) { tx.Forget(aylin) })
	if dump := closeSound(t, s); strings.Contains(dump, string(aylin.ID)) {
		t.Errorf("still named in:\n%s", dump)
	}
}

func TestAJobWhoseTimeHasChangedIsNotListedForEver(t *testing.T) {
	s, job := openTemp(t), Job{"round", league}
	update(t, s, func(tx *Tx) {
		tx.Schedule(job, noon)
		tx.kv.Put(jobs.Bucket, job.key(), []byte(`"2027-03-02T12:00:00Z"`))
		if tx.TakeJob(job, noon) || len(slices.Collect(tx.DueJobs(noon))) > 0 {
			t.Error("it is still due")
		}
	})
	closeSound(t, s)
}

func TestForgettingErasesDamagedBytes(t *testing.T) {
	for _, setAsideFirst := range []bool{true, false} {
		s := openTemp(t)
		update(t, s, func(tx *Tx) {
			k := kv.Numbered(tx.AddGame(newGame(club)).ID)
			// Only the index can tell that this game is Aylin's.
			tx.kv.Put(games.Bucket, k, bytes.ReplaceAll(tx.kv.Get(games.Bucket, k), []byte(`telegram:1"`), []byte(`telegram:!!`)))
		})
		if setAsideFirst {
			view(t, s, func(tx *Tx) { tx.Game(1) })
			must(s.SetAside())
		}
		update(t, s, func(tx *Tx) { tx.Forget(aylin) })
		must(s.SetAside())
		update(t, s, func(tx *Tx) {
			tx.ContinueForgetting(aylin)
			done := len(tx.BeingForgotten()) == 0
			if d, _ := tx.DamageOf(Subject{DamageKind, 1}); !done || !tx.Damaged(1) || d.Data != nil || len(d.Players) != 1 || d.Players[0].ID != bora.ID {
				t.Errorf("set aside first: %v; done: %v; kept %+v", setAsideFirst, done, d)
			}
		})
		if dump := closeSound(t, s); strings.Contains(dump, string(aylin.ID)) {
			t.Errorf("still named in:\n%s", dump)
		}
	}
}
