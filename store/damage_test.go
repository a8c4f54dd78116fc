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
	"mancalabot/store/internal/boltfile"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

var harms = flag.Int("harms", 60, "how many damaged files TestNoDamageCrashesOrHangs tries")

const manyGames = 300

var pageSize = os.Getpagesize()

// treeFile returns a database whose games lie under a branch, and the offset of that page.
func treeFile(t *testing.T) (data []byte, branch int) {
	path := closedFile(t, manyGames, func(tx *Tx) { tx.Park(club, "") })
	branch = rootOfGames(t, path)
	return must(os.ReadFile(path)), branch
}

func rootOfGames(t *testing.T, path string) (offset int) {
	withBolt(t, path, false, func(tx *bolt.Tx) { offset = int(tx.Bucket([]byte(games.Bucket)).Root()) * pageSize })
	return offset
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
	if !errors.Is(err, kv.ErrDamaged) || !strings.Contains(err.Error(), "db salvage") || strings.Contains(err.Error(), "\n") {
		t.Errorf("%s: got %v, want one line with the remedy", what, err)
	}
}

// salvaged returns the new file and the losses, having checked the original and the numbering.
func salvaged(t *testing.T, path string, lastGame match.ID) (to, losses string, result upkeep.Salvaged) {
	t.Helper()
	before := must(os.ReadFile(path))
	to = path + ".salvaged"
	result, err := upkeep.Salvage(t.Context(), path, to, &schema.Schema, func(loss string) { losses += loss + "\n" })
	succeed(t, err)
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the original has changed")
	}
	if match.ID(result.Next) <= lastGame {
		t.Errorf("game %d would be numbered again, after:\n%s", match.ID(result.Next), losses)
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
			_, err := open(path)
			wantDamaged(t, "open", err)
			_, err = problemsOf(path)
			wantDamaged(t, "check", err)
			_, _, err = upkeep.Compact(t.Context(), path, &schema.Schema)
			wantDamaged(t, "compact", err)
			wantDamaged(t, "dump", upkeep.Dump(path, &schema.Schema, io.Discard))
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
				for k := tx.kv.FirstFrom(games.Bucket, nil); k != nil; k = tx.kv.FirstFrom(games.Bucket, nil) {
					tx.kv.Delete(games.Bucket, k)
				}
				return nil
			})
		},
	}
	for name, damage := range pageDamage {
		for use, run := range uses {
			path := fileOf(t, good)
			s := must(open(path))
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
		s := must(open(path))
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
		f, found := must(kv.Lock(fileOf(t, data))), false
		ofLeaf := strings.HasPrefix(name, "a leaf") || strings.HasSuffix(name, "has changed")
		if succeed(t, f.Pages.CheckBranches(t.Context(), func(boltfile.Gap) { found = true })); found == ofLeaf {
			t.Errorf("%s: found is %v", name, found)
		}
		succeed(t, f.Close())
	}
}

func TestSalvageMigrates(t *testing.T) {
	data := must(os.ReadFile(releasedFile(t)))
	data[rootOfGames(t, releasedFile(t))+15] ^= 0x40
	path := fileOf(t, data)
	whole := releasedFile(t)
	s := must(open(whole))
	succeed(t, errors.Join(s.ExpireCopies(time.Now().Add(2*7*24*time.Hour)), s.Close()))
	if to, losses, _ := salvaged(t, path, 1); sound(t, to) != sound(t, whole) {
		t.Errorf("salvage differs from a migration, after:\n%s", losses)
	}
}

func TestSalvageNamesTheLostGames(t *testing.T) {
	data, branch := treeFile(t)
	leaf := childOf(data, branch)
	count := int(native.Uint16(leaf[10:]))
	first := match.ID(kv.Key(leaf[16+count*16:]).FirstNumber())
	clear(leaf)
	_, losses, result := salvaged(t, fileOf(t, data), manyGames)
	if want := fmt.Sprintf("lost: games %d to %d\n", first, first+match.ID(count)-1); !strings.Contains(losses, want) || result.Count != manyGames-count {
		t.Errorf("got %+v and:\n%swant %s", result, losses, want)
	}
}

func TestSalvageRecoversTheCommitWhoseHeaderIsLost(t *testing.T) {
	good := must(os.ReadFile(closedFile(t, 20, func(tx *Tx) { tx.AddGame(newGame(club)) })))
	for _, metas := range [][]int{{0}, {1}, {0, 1}} {
		data := bytes.Clone(good)
		for _, id := range metas {
			clear(data[id*pageSize:][:pageSize])
		}
		path := fileOf(t, data)
		_, err := open(path)
		wantDamaged(t, "open", err)
		if _, losses, result := salvaged(t, path, 21); result.Count != 21 {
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
		{openTemp(t).Path(), path + ".new", "in use"},
		{fileOf(t, []byte("some text")), path + ".new", "not a mancalabot"},
		{closedFile(t, 1, func(tx *Tx) { setFormat(tx, schema.Format()+1) }), path + ".new", "upgrade mancalabot"},
	} {
		synctest.Test(t, func(t *testing.T) {
			if _, err := upkeep.Salvage(t.Context(), c[0], c[1], &schema.Schema, func(string) {}); err == nil || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("got %v, want %q", err, c[2])
			}
		})
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("it left %v", files)
	}
}

func TestNoDamageCrashesOrHangs(t *testing.T) {
	good := must(os.ReadFile(closedFile(t, 60, func(tx *Tx) { tx.Park(club, "") })))
	f := must(kv.Lock(fileOf(t, good)))
	good = good[:f.Pages.Size()]
	succeed(t, f.Close())
	for seed := range *harms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, data := rand.New(rand.NewPCG(uint64(seed), 1)), bytes.Clone(good)
			for range 1 + random.IntN(4) {
				page := data[(2+random.IntN(len(data)/pageSize-2))*pageSize:]
				page[random.IntN(16<<random.IntN(5))] ^= 1 << random.IntN(8)
			}
			path := fileOf(t, data)
			_, checkErr := problemsOf(path)
			if err := upkeep.Dump(path, &schema.Schema, io.Discard); err != nil && checkErr == nil {
				t.Errorf("check passed what dump did not: %v", err)
			}
			if _, losses, result := salvaged(t, path, 60); result.Count < 60 && !strings.Contains(losses, "lost") {
				t.Errorf("%d games were saved, after:\n%s", result.Count, losses)
			}
		})
	}
}

func TestADamagedBackupDoesNotTakeItsName(t *testing.T) {
	s, dir := openTemp(t), t.TempDir()
	succeed(t, upkeep.Backup(t.Context(), s.DB, filepath.Join(dir, "a")))
	update(t, s, func(tx *Tx) { tx.kv.Put(chats.Bucket, kv.Named(club), []byte("7")) })
	wantDamaged(t, "backup", upkeep.Backup(t.Context(), s.DB, filepath.Join(dir, "b")))
	if got := fmt.Sprint(must(os.ReadDir(dir))); got != "[- a - b.damaged]" {
		t.Errorf("got %s", got)
	}
}

func TestADatabaseOwnsOnlyItsOwnBackups(t *testing.T) {
	opened := func(path string) kv.Identity {
		succeed(t, must(open(path)).Close())
		return must(upkeep.Identify(path, &schema.Schema))
	}
	path := closedFile(t, 1, unchanged)
	fresh, released, migrated := must(upkeep.Identify(path, &schema.Schema)), must(upkeep.Identify(releasedFile(t), &schema.Schema)), opened(releasedFile(t))
	for name, c := range map[string]struct {
		database, backup kv.Identity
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
		tx.kv.Put(games.Bucket, kv.Numbered(uint64(2)), []byte("{"))
		tx.kv.SetAsideNow(games.Bucket, kv.Numbered(uint64(2)))
	})
	to, losses, _ := salvaged(t, path, 2)
	if names := must(upkeep.ListSetAside(to, &schema.Schema)); fmt.Sprint(names) != "[game 2]" || losses != "still set aside: game 2\n" || sound(t, to) != sound(t, path) {
		t.Errorf("got %q, after:\n%s", names, losses)
	}
}

func TestSalvageGivesNoNumberTwice(t *testing.T) {
	path := closedFile(t, 1, fillEveryKind)
	withBolt(t, path, true, func(tx *bolt.Tx) { succeed(t, tx.Bucket([]byte(eventLog.Bucket)).SetSequence(0)) })
	if problems, _ := problemsOf(path); !strings.Contains(problems, "event 1 would be overwritten") {
		t.Errorf("got %q", problems)
	}
	salvaged(t, path, 2)
}
