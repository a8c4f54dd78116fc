package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/internal/boltfile"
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

// withHistory returns a store in which Zeynep has played so often that her id is in branch pages.
func withHistory(t *testing.T, games int) *Store {
	s := openTemp(t)
	s.db.NoSync = true
	for first := 0; first < games; first += 50 {
		update(t, s, func(tx *Tx) {
			for n := first; n < first+50; n++ {
				g := newGame(club)
				g.Match = resignedAfterMoving(g.Match)
				side, _ := g.SideOf(aylin)
				g.Seats[side].Player = zeynep
				g.Boards = append(g.Boards, Board{Chat: directChat(zeynep), Player: zeynep.ID, Message: chat.MessageID(fmt.Sprint(n))})
				tx.Add(g)
				tx.Add(newGame(cafe))
			}
			tx.SavePerson(zeynep.ID, Person{Name: zeynep.Name, Handle: zeynep.Handle})
		})
	}
	return s
}

// forgotten is withHistory once no record names her, though the file's bytes do.
func forgotten(t *testing.T, games int) *Store {
	s := withHistory(t, games)
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	if tracesOf(zeynep, s.db.Path()) == nil {
		t.Fatal("there is nothing to sweep")
	}
	return s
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
	s := withHistory(t, 150)
	var killed []string
	kill := func() { killed = append(killed, fileOf(t, must(os.ReadFile(s.db.Path())))) }
	update(t, s, func(tx *Tx) { tx.BeginForgetting(zeynep) })
	s.commitTx = func(tx *bolt.Tx) error { kill(); defer kill(); return tx.Commit() }
	finishErasing(t, s, zeynep)
	wantNoTrace(t, zeynep, s.db.Path())
	want := recordsOf(t, s)
	if len(killed) < 30 {
		t.Fatalf("only %d kills", len(killed))
	}
	for n, path := range killed {
		if problems, err := problemsOf(path); err != nil {
			t.Fatalf("kill %d: %s", n, problems)
		}
		s := must(Open(path))
		s.db.NoSync = true
		finishErasing(t, s, zeynep)
		wantNoTrace(t, zeynep, path)
		if !slices.Equal(recordsOf(t, s), want) {
			t.Errorf("kill %d leaves other records", n)
		}
		succeed(t, s.Close())
	}
}

// Salvage falls back on the commit before the last.
func TestASweepLeavesBothHeadersSound(t *testing.T) {
	s := openTemp(t)
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	checked := 0
	s.commitTx = func(tx *bolt.Tx) error {
		data := must(os.ReadFile(s.db.Path()))
		newest := (tx.ID() - 1) % 2
		copy(data[newest*s.pageSize:][:s.pageSize], data[(1-newest)*s.pageSize:])
		if problems, err := problemsOf(fileOf(t, data)); err != nil {
			t.Errorf("the commit before %d: %s", tx.ID()-1, problems)
		}
		checked++
		return tx.Commit()
	}
	if succeed(t, s.Sweep(t.Context())); checked < 3 {
		t.Errorf("only %d commits", checked)
	}
}

func TestASweepReachesWhatAKilledCommitWrotePastTheEnd(t *testing.T) {
	s := withHistory(t, 50)
	headers := must(os.ReadFile(s.db.Path()))[:2*s.pageSize]
	update(t, s, func(tx *Tx) { tx.SavePerson(zeynep.ID, Person{Name: strings.Repeat(zeynep.Name, 200_000)}) })
	path := fileOf(t, append(headers, must(os.ReadFile(s.db.Path()))[len(headers):]...))

	s = must(Open(path))
	defer s.Close()
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	succeed(t, s.Sweep(t.Context()))
	wantNoTrace(t, zeynep, path)
}

func TestASweepReachesWhatAFailedCommitWrote(t *testing.T) {
	s := forgotten(t, 50)
	succeed(t, s.Sweep(t.Context()))
	s.commitTx = func(*bolt.Tx) error {
		for _, id := range append(slices.Clone(s.free.listed), s.free.fileEnd-1) {
			must(s.file.WriteAt([]byte(zeynep.Name), s.offset(id)))
		}
		return errRefused
	}
	if err := s.Probe(); !errors.Is(err, errRefused) {
		t.Fatal(err)
	}
	s.commitTx = (*bolt.Tx).Commit
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	succeed(t, s.Sweep(t.Context()))
	wantNoTrace(t, zeynep, s.db.Path())
}

// holdSnapshot opens a snapshot. release closes it, and expects it to read as it did.
func holdSnapshot(t *testing.T, s *Store) (release func()) {
	opened, released := make(chan struct{}), make(chan struct{})
	var reader sync.WaitGroup
	reader.Go(func() {
		err := s.View(func(tx *Tx) error {
			before := contents(tx)
			close(opened)
			if <-released; !slices.Equal(before, contents(tx)) {
				t.Error("a snapshot changed")
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
	<-opened
	return func() { close(released); reader.Wait() }
}

func TestASweepWaitsForOlderSnapshotsAndSparesNewerOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := withHistory(t, 100)
		releaseOlder := holdSnapshot(t, s)
		update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
		swept := make(chan error, 1)
		go func() { swept <- s.Sweep(t.Context()) }()
		time.Sleep(time.Minute)
		if len(swept) > 0 {
			t.Error("it did not wait")
		}

		// Pages that the sweep has listed are used, and freed again under a newer snapshot.
		releaseOlder()
		update(t, s, func(tx *Tx) { tx.MoveChat(cafe, club) })
		releaseNewer := holdSnapshot(t, s)
		update(t, s, func(tx *Tx) { tx.MoveChat(club, cafe) })
		succeed(t, <-swept)
		releaseNewer()
		wantNoTrace(t, zeynep, s.db.Path())
		closeSound(t, s)
	})
}

func TestAForgetDuringASweepGetsAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := withHistory(t, 50)
		release := holdSnapshot(t, s)
		update(t, s, func(tx *Tx) { tx.Forget(match.Player{ID: "telegram:9"}) })
		swept := make(chan error)
		go func() { swept <- s.Sweep(t.Context()) }()
		synctest.Wait()
		update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
		release()
		succeed(t, errors.Join(<-swept, s.Sweep(t.Context())))
		wantNoTrace(t, zeynep, s.db.Path())
	})
}

func TestALaterSweepVisitsOnlyThePagesFreedSince(t *testing.T) {
	s := forgotten(t, 500)
	stale := func() (pages int) {
		update(t, s, func(tx *Tx) { pages = len(s.free.allStale(tx.bolt.ID())) })
		return pages
	}
	first := stale()
	succeed(t, s.Sweep(t.Context()))
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	if second := stale(); first < 100 || second > 20 {
		t.Errorf("%d pages, and then %d", first, second)
	}
	succeed(t, s.Sweep(t.Context()))
	s.commitTx = func(*bolt.Tx) error { return errors.New("it wrote with nobody to forget") }
	succeed(t, s.Sweep(t.Context()))
}

func TestASweepOverwritesNoPageThatADamagedListCallsFree(t *testing.T) {
	s := forgotten(t, 50)
	want := recordsOf(t, s)
	update(t, s, func(tx *Tx) { s.free.stale[boltfile.PageID(tx.bucket(games).Root())] = 0 })
	wantDamaged(t, "sweeping", s.Sweep(t.Context()))
	path := s.db.Path()
	succeed(t, s.Close())
	s = must(Open(path))
	defer s.Close()
	if !slices.Equal(recordsOf(t, s), want) {
		t.Error("records changed")
	}
}

func TestASweepLeavesAFileThatHasTakenTheDatabasesName(t *testing.T) {
	s := forgotten(t, 50)
	path, other := s.db.Path(), must(os.ReadFile(s.db.Path()))
	moved := filepath.Join(t.TempDir(), "moved.db")
	succeed(t, errors.Join(os.Rename(path, moved), os.WriteFile(path, other, 0o600), s.Sweep(t.Context())))
	wantNoTrace(t, zeynep, moved)
	if !bytes.Equal(other, must(os.ReadFile(path))) {
		t.Error("it was changed")
	}
}

// endingsBeside returns what follows the database's name in those of the other files in its folder.
func endingsBeside(path string) (endings []string) {
	for _, file := range must(filepath.Glob(path + "?*")) {
		endings = append(endings, strings.TrimPrefix(file, path))
	}
	return endings
}

func putBeside(t *testing.T, path string, endings ...string) {
	for _, ending := range endings {
		succeed(t, os.WriteFile(path+ending, []byte("older"), 0o600))
	}
}

func TestTheFirstForgetDeletesTheCopiesAndPartialFiles(t *testing.T) {
	path, operators := releasedFile(t), []string{".format-1.mine", ".old", ".salvaged", "2.format-1"}
	putBeside(t, path, operators...)
	putBeside(t, path, ".format-1", ".format-2.2", ".format-2.3.partial", ".partial", ".salvaged.partial")
	var log strings.Builder
	open := func() *Store {
		return must(OpenWith(t.Context(), path, Options{Log: slog.New(slog.NewTextHandler(&log, nil))}))
	}
	s := open()
	finishErasing(t, s, zeynep)
	if got := endingsBeside(path); len(got) != 10 || !strings.Contains(log.String(), "deleted at the first /forget, or after a week") {
		t.Errorf("before any /forget there are %v, and the log has:\n%s", got, &log)
	}
	update(t, s, func(tx *Tx) { tx.BeginForgetting(zeynep) })
	succeed(t, s.Close())

	s = open()
	defer s.Close()
	finishErasing(t, s, zeynep)
	if got := endingsBeside(path); !slices.Equal(got, operators) || strings.Count(log.String(), "deleted the copy") != 3 {
		t.Errorf("there are %v, and the log has:\n%s", got, &log)
	}
}

func TestTheCopiesGoWhenTheNewestIsAWeekOld(t *testing.T) {
	path := releasedFile(t)
	putBeside(t, path, ".format-1")
	succeed(t, os.Chtimes(path+".format-1", time.Time{}, time.Unix(0, 0)))
	s := must(Open(path))
	defer s.Close()
	made := must(os.Stat(path + ".format-1.2")).ModTime()
	for _, c := range []struct {
		age  time.Duration
		want int
	}{{copyLife - time.Second, 2}, {copyLife, 0}} {
		if succeed(t, s.ExpireCopies(made.Add(c.age))); len(endingsBeside(path)) != c.want {
			t.Errorf("after %v there are %v", c.age, endingsBeside(path))
		}
	}
}

func TestADatabaseThatWasEmptiedDeletesNoCopy(t *testing.T) {
	path := releasedFile(t)
	succeed(t, errors.Join(must(Open(path)).Close(), os.Truncate(path, 0)))
	s := must(Open(path))
	defer s.Close()
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	if succeed(t, s.ExpireCopies(time.Now().Add(2*copyLife))); len(endingsBeside(path)) != 1 {
		t.Error("the only file with the games is gone")
	}
}

func TestTheCopyStaysUntilTheMigratedFilePassesItsCheck(t *testing.T) {
	path, spare := releasedFile(t), timeKey(noon).number(999)
	s := must(openFile(path, current))
	update(t, s, func(tx *Tx) { tx.put(byCode, spare, []byte{}) })
	succeed(t, s.Close())

	var log strings.Builder
	s = must(OpenWith(t.Context(), path, Options{Log: slog.New(slog.NewTextHandler(&log, nil))}))
	update(t, s, func(tx *Tx) { tx.Forget(zeynep) })
	if succeed(t, s.ExpireCopies(time.Now().Add(2*copyLife))); len(endingsBeside(path)) != 1 || !strings.Contains(log.String(), "failed its check") {
		t.Errorf("there are %v, and the log has:\n%s", endingsBeside(path), &log)
	}
	update(t, s, func(tx *Tx) { tx.delete(byCode, spare) })
	succeed(t, s.Close())

	s = must(Open(path))
	defer s.Close()
	if succeed(t, s.ExpireCopies(time.Now())); endingsBeside(path) != nil {
		t.Error("the copy has outlived the /forget and the check")
	}
}

func TestAMigrationKilledInItsFirstCommitLeavesOneCopy(t *testing.T) {
	path := releasedFile(t)
	headers := must(os.ReadFile(path))[:2*pageSize]
	s := must(openFile(path, current))
	s.commitTx = func(tx *bolt.Tx) error {
		succeed(t, tx.Commit())
		must(s.file.WriteAt(headers, 0))
		return context.Canceled
	}
	if err := errors.Join(newUpgrader(s, s.log).run(t.Context()), s.Close()); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if upgraded(t, path, current); len(endingsBeside(path)) != 1 {
		t.Errorf("there are %v", endingsBeside(path))
	}
}
