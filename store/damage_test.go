package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"mancalabot/engine/match"
)

var harms = flag.Int("harms", 60, "how many damaged files TestNoDamageCrashesOrHangs tries")

const manyGames = 300

var pageSize = os.Getpagesize()

// treeFile returns a database whose games lie under a branch, and the offset of that page.
func treeFile(t *testing.T) (data []byte, branch int) {
	path := closedFile(t, manyGames, func(tx *Tx) { tx.Park(club, "") })
	succeed(t, inspect(path, func(tx *Tx) error { branch = int(tx.bucket(games).Root()) * pageSize; return nil }))
	return must(os.ReadFile(path)), branch
}

var native = binary.NativeEndian

// childOf returns the page that a branch's second element points at.
func childOf(data []byte, branch int) []byte {
	return data[int(native.Uint64(data[branch+40:]))*pageSize:][:pageSize]
}

// pageDamage harms the games' branch, or its second child. None destroys a record.
var pageDamage = map[string]func(data []byte, branch int){
	"a branch points at itself":  func(d []byte, b int) { native.PutUint64(d[b+40:], uint64(b/pageSize)) },
	"its first child is itself":  func(d []byte, b int) { native.PutUint64(d[b+24:], uint64(b/pageSize)) },
	"a child is outside":         func(d []byte, b int) { d[b+43] ^= 0x10 },
	"a child is its neighbour":   func(d []byte, b int) { copy(d[b+40:b+48], d[b+56:]) },
	"a branch's key is too long": func(d []byte, b int) { d[b+39] ^= 0x40 },
	"a branch's key has changed": func(d []byte, b int) { d[b+32+int(native.Uint32(d[b+32:]))+7]++ },
	"a branch is wiped":          func(d []byte, b int) { clear(d[b:][:pageSize]) },
	"a leaf is endless":          func(d []byte, b int) { childOf(d, b)[15] = 0x7f },
	"a leaf covers the next":     func(d []byte, b int) { childOf(d, b)[12] ^= 2 },
	"a leaf has lost its count":  func(d []byte, b int) { childOf(d, b)[10] = 0 },
}

func wantDamaged(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "db salvage") || strings.Contains(err.Error(), "\n") {
		t.Errorf("%s: got %v, want one line with the remedy", what, err)
	}
}

// salvaged returns the new file and the losses, having checked the original and the numbering.
func salvaged(t *testing.T, path string, lastGame match.ID) (to, losses string, result Salvaged) {
	t.Helper()
	before := must(os.ReadFile(path))
	to = path + ".salvaged"
	result, err := Salvage(t.Context(), path, to, func(loss string) { losses += loss + "\n" })
	succeed(t, err)
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the original has changed")
	}
	if result.NextGame <= lastGame {
		t.Errorf("game %d would be numbered again, after:\n%s", result.NextGame, losses)
	}
	return to, losses, result
}

func TestDamagedPagesAreRefusedAndSalvagedWhole(t *testing.T) {
	good, branch := treeFile(t)
	want := dumped(t, fileOf(t, good))
	for name, damage := range pageDamage {
		t.Run(name, func(t *testing.T) {
			data := bytes.Clone(good)
			damage(data, branch)
			path := fileOf(t, data)
			_, err := Open(path)
			wantDamaged(t, "open", err)
			_, err = problemsOf(path)
			wantDamaged(t, "check", err)
			_, _, err = Compact(path)
			wantDamaged(t, "compact", err)
			wantDamaged(t, "dump", Dump(path, io.Discard))
			if to, losses, _ := salvaged(t, path, manyGames); sound(t, to) != want || strings.Contains(losses, "lost") {
				t.Errorf("the records differ, after:\n%s", losses)
			}
		})
	}
}

func TestDamageMetInUseFailsTheStore(t *testing.T) {
	good, branch := treeFile(t)
	readAll := func(tx *Tx) error {
		for id := range match.ID(manyGames) {
			tx.Game(id + 1)
		}
		return nil
	}
	uses := map[string]func(*Store) error{
		"get":  func(s *Store) error { return s.View(readAll) },
		"scan": func(s *Store) error { return s.View(func(tx *Tx) error { tx.RunningIn(club); return nil }) },
		"delete and scan": func(s *Store) error {
			return s.Update(func(tx *Tx) error {
				for k := tx.firstFrom(games, nil); k != nil; k = tx.firstFrom(games, nil) {
					tx.delete(games, k)
				}
				return nil
			})
		},
	}
	for name, damage := range pageDamage {
		for use, run := range uses {
			path := fileOf(t, good)
			s := must(Open(path))
			data := must(os.ReadFile(path))
			damage(data, branch)
			f := must(os.OpenFile(path, os.O_WRONLY, 0))
			must(f.Write(data))
			succeed(t, f.Close())

			wantDamaged(t, name+", "+use, run(s))
			wantDamaged(t, name+", afterwards", s.Probe())
			<-s.Failed()
			if succeed(t, s.Close()); !bytes.Equal(data, must(os.ReadFile(path))) {
				t.Errorf("%s, %s: the damaged file was written to", name, use)
			}
		}
	}
}

func TestAFileCutInUseFailsTheStore(t *testing.T) {
	for _, pages := range []int{0, 2, 10} {
		path := closedFile(t, manyGames, unchanged)
		s := must(Open(path))
		if err := os.Truncate(path, int64(pages*pageSize)); err != nil {
			t.Skip("this system does not let a mapped file be cut:", err)
		}
		wantDamaged(t, fmt.Sprint(pages, " pages"), s.Update(func(tx *Tx) error { tx.RunningIn(club); return nil }))
		succeed(t, s.Close())
	}
}

func TestBranchesAloneShowAWrongPointer(t *testing.T) {
	good, branch := treeFile(t)
	for name, damage := range pageDamage {
		data := bytes.Clone(good)
		damage(data, branch)
		f := must(lockFile(fileOf(t, data)))
		ofLeaf := strings.HasPrefix(name, "a leaf") || strings.HasSuffix(name, "has changed")
		if err := verify(t.Context(), f.File, false); (err == nil) != ofLeaf {
			t.Errorf("%s: got %v", name, err)
		}
		succeed(t, f.close())
	}
}

func TestADamagedFileIsNotMigrated(t *testing.T) {
	path := releasedFile(t)
	var root int
	succeed(t, inspect(path, func(tx *Tx) error { root = int(tx.bucket(games).Root()); return nil }))
	data := must(os.ReadFile(path))
	data[root*pageSize+15] ^= 0x40
	path = fileOf(t, data)
	_, _, err := upgrade(t.Context(), path, current) // without the check on opening, as for a large file
	wantDamaged(t, "migrating", err)
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || !bytes.Equal(data, must(os.ReadFile(path))) {
		t.Errorf("it left %v", files)
	}

	whole := releasedFile(t)
	s := must(Open(whole))
	succeed(t, errors.Join(s.ExpireCopies(time.Now().Add(2*copyLife)), s.Close()))
	if to, losses, _ := salvaged(t, path, 1); sound(t, to) != sound(t, whole) {
		t.Errorf("salvage differs from a migration, after:\n%s", losses)
	}
}

func TestSalvageNamesTheLostGames(t *testing.T) {
	data, branch := treeFile(t)
	leaf := childOf(data, branch)
	count := int(native.Uint16(leaf[10:]))
	first := match.ID(key(leaf[16+count*16:]).firstNumber())
	clear(leaf)
	_, losses, result := salvaged(t, fileOf(t, data), manyGames)
	if want := "lost: " + gameRange(first, first+match.ID(count)-1) + "\n"; !strings.Contains(losses, want) || result.Games != manyGames-count {
		t.Errorf("got %+v and:\n%swant %s", result, losses, want)
	}
}

func TestSalvageRecoversTheCommitWhoseHeaderIsLost(t *testing.T) {
	good := must(os.ReadFile(closedFile(t, 20, func(tx *Tx) { tx.Add(newGame(club)) })))
	for _, metas := range [][]int{{0}, {1}, {0, 1}} {
		data := bytes.Clone(good)
		for _, id := range metas {
			clear(data[id*pageSize:][:pageSize])
		}
		path := fileOf(t, data)
		_, err := Open(path)
		wantDamaged(t, "open", err)
		if _, losses, result := salvaged(t, path, 21); result.Games != 21 {
			t.Errorf("without headers %v: got %+v and:\n%s", metas, result, losses)
		}
	}
}

func TestSalvageReplacesNothing(t *testing.T) {
	path := closedFile(t, 1, unchanged)
	partial := filepath.Join(t.TempDir(), "new.partial")
	succeed(t, os.WriteFile(partial, must(os.ReadFile(path)), 0o600))
	for _, c := range [][3]string{
		{path, path, "exists"},
		{partial, strings.TrimSuffix(partial, ".partial"), "name another file"},
		{openTemp(t).db.Path(), path + ".new", "in use"},
		{fileOf(t, []byte("some text")), path + ".new", "not a mancalabot"},
		{closedFile(t, 1, func(tx *Tx) { tx.setFormat(Format() + 1) }), path + ".new", "upgrade mancalabot"},
	} {
		synctest.Test(t, func(t *testing.T) {
			if _, err := Salvage(t.Context(), c[0], c[1], func(string) {}); err == nil || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("got %v, want %q", err, c[2])
			}
		})
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("it left %v", files)
	}
}

// The file is opened without its checks, as a large one's leaves are.
func TestNoDamageCrashesOrHangs(t *testing.T) {
	good := must(os.ReadFile(closedFile(t, 60, func(tx *Tx) { tx.Park(club, "") })))
	f := must(lockFile(fileOf(t, good)))
	good = good[:f.Size()]
	succeed(t, f.close())
	for seed := range *harms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, data := rand.New(rand.NewPCG(uint64(seed), 1)), bytes.Clone(good)
			for range 1 + random.IntN(4) {
				page := data[(2+random.IntN(len(data)/pageSize-2))*pageSize:]
				page[random.IntN(16<<random.IntN(5))] ^= 1 << random.IntN(8)
			}
			path := fileOf(t, data)
			_, checkErr := problemsOf(path)
			if err := Dump(path, io.Discard); err != nil && checkErr == nil {
				t.Errorf("check passed what dump did not: %v", err)
			}
			if _, losses, result := salvaged(t, path, 60); result.Games < 60 && !strings.Contains(losses, "lost") {
				t.Errorf("%d games were saved, after:\n%s", result.Games, losses)
			}

			f := must(lockFile(path))
			err := verify(t.Context(), f.File, false)
			if succeed(t, f.close()); err != nil {
				wantDamaged(t, "opening", err)
				return
			}
			s := must(openFile(path, current))
			defer s.Close()
			err = s.Update(func(tx *Tx) error { tx.Forget(aylin); tx.Add(newGame(cafe)); return nil })
			if err != nil && (checkErr == nil || strings.Contains(err.Error(), "panic")) {
				t.Errorf("check said %v, and a write %v", checkErr, err)
			}
		})
	}
}

func TestACommitThatMayNotBeOnDiskIsNeverSeen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, failure := openTemp(t), errors.New("input/output error")
		add := func(tx *Tx) error {
			tx.OnCommit(func() { t.Error("a hook ran") })
			tx.Add(newGame(club))
			return nil
		}

		s.commitTx = func(*bolt.Tx) error { return failure } // the sync of its pages
		if err := s.Update(add); !errors.Is(err, failure) || s.Err() != nil {
			t.Fatalf("got %v, and the store %v", err, s.Err())
		}

		read := make(chan error, 1)
		s.commitTx = func(tx *bolt.Tx) error { // the sync of its meta page
			succeed(t, tx.Commit())
			go func() { read <- s.View(func(*Tx) error { return nil }) }()
			synctest.Wait()
			return failure
		}
		for _, err := range []error{s.Update(add), <-read, s.Probe(), s.Err()} {
			if !errors.Is(err, failure) || !strings.Contains(err.Error(), "did not confirm") {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestADamagedBackupDoesNotTakeItsName(t *testing.T) {
	s, dir := openTemp(t), t.TempDir()
	succeed(t, s.CheckedBackup(t.Context(), filepath.Join(dir, "a")))
	update(t, s, func(tx *Tx) { tx.put(chats, named(club), []byte("7")) })
	wantDamaged(t, "backup", s.CheckedBackup(t.Context(), filepath.Join(dir, "b")))
	if got := fmt.Sprint(must(os.ReadDir(dir))); got != "[- a - b.damaged]" {
		t.Errorf("got %s", got)
	}
}

func TestADatabaseOwnsOnlyItsOwnBackups(t *testing.T) {
	opened := func(path string) Identity {
		succeed(t, must(Open(path)).Close())
		return must(Identify(path))
	}
	path := closedFile(t, 1, unchanged)
	fresh, released, migrated := must(Identify(path)), must(Identify(releasedFile(t))), opened(releasedFile(t))
	for name, c := range map[string]struct {
		database, backup Identity
		want             bool
	}{
		"itself, later":           {opened(path), fresh, true},
		"emptied":                 {opened(fileOf(t, nil)), fresh, false},
		"emptied, with old ones":  {fresh, released, false},
		"before its migration":    {migrated, released, true},
		"migrated a second time":  {opened(releasedFile(t)), migrated, true},
		"migrated, and a strange": {migrated, fresh, false},
	} {
		if got := c.database.Owns(c.backup); got != c.want {
			t.Errorf("%s: %q owns %q is %v", name, c.database, c.backup, got)
		}
	}
}

func TestWhatIsSetAsideIsListedAndSalvaged(t *testing.T) {
	path := closedFile(t, 2, func(tx *Tx) {
		tx.put(games, numbered(uint64(2)), []byte("{"))
		tx.setAsideNow(*current.table(games), numbered(uint64(2)))
	})
	to, losses, _ := salvaged(t, path, 2)
	if names := must(ListSetAside(to)); fmt.Sprint(names) != "[game 2]" || losses != "still set aside: game 2\n" || sound(t, to) != sound(t, path) {
		t.Errorf("got %q, after:\n%s", names, losses)
	}
}
