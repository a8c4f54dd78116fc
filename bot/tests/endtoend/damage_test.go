//go:build unix

package endtoend

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

var harms = flag.Int("harms", 4, "how many cut or corrupt files to serve, check and salvage")

const archivedGames = 200

// playedFile returns a database that a bot has played in, with enough games for its trees to have branches.
func playedFile(t *testing.T) []byte {
	w := newWorld(t)
	w.bot = w.serve(tokens[0])
	w.seat(chat.Telegram).play()
	w.finish()

	for n := 1; n < archivedGames; n += 50 {
		w.file.Update(func(tx *store.Tx) {
			g, _ := tx.Game(1)
			for i := n; i < min(n+50, archivedGames); i++ {
				g.Seats[0].Player.ID = match.PlayerID(chat.Telegram.User(strconv.Itoa(900_000 + i)))
				g.Seats[1].Player.ID = match.PlayerID(chat.Telegram.User(strconv.Itoa(800_000 + i)))
				g.Boards = []store.Board{{Chat: chat.Telegram.Chat(strconv.Itoa(-900_000 - i)), Message: "1"}}
				tx.AddGame(g)
			}
		})
	}
	w.file.Stop()
	data, err := os.ReadFile(w.file.Path)
	check(t, err)
	// The zeros after the last page are not worth damaging.
	page := os.Getpagesize()
	return data[:(len(bytes.TrimRight(data, "\x00"))+page-1)/page*page]
}

// harm cuts a file or flips one of its bits. Most flips are near the start of a
// page, where its pointers and lengths are.
func harm(data []byte, random *rand.Rand) (harmed []byte, how string) {
	at, page := random.IntN(len(data)), os.Getpagesize()
	switch random.IntN(4) {
	case 0:
		return data[:max(at, 1)], "cut"
	case 1, 2:
		at += random.IntN(80) - at%page
	}
	data = bytes.Clone(data)
	data[at] ^= 1 << random.IntN(8)
	return data, "flipped"
}

var salvageSummary = regexp.MustCompile(`games: (\d+); next game: (\d+)`)

func TestNoCutOrFlipCrashesOrHangs(t *testing.T) {
	good := playedFile(t)
	var mu sync.Mutex
	outcomes := map[string]int{}
	t.Cleanup(func() {
		for _, outcome := range slices.Sorted(maps.Keys(outcomes)) {
			t.Logf("%s: %d", outcome, outcomes[outcome])
		}
	})
	for n := range *harms {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			t.Parallel()
			data, how := harm(good, rand.New(rand.NewPCG(*seed, uint64(n))))
			w := newWorld(t)
			check(t, os.WriteFile(w.file.Path, data, 0o600))
			// Where bbolt puts a page differs between runs, so -artifacts keeps the file of a failure.
			defer func() {
				if t.Failed() {
					check(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "harmed.db"), data, 0o600))
				}
			}()

			checked := launch(t, nil, "--db", w.file.Path, "db", "check")
			sound := checked.status() == 0
			if !sound {
				checked.wantFailure("restore a backup")
			}
			saved := w.salvage()
			if after, err := os.ReadFile(w.file.Path); err != nil || !bytes.Equal(after, data) {
				t.Errorf("the original has changed (%v)", err)
			}
			served := w.serveOrRefuse()
			if sound && (!served || saved != archivedGames) || how == "cut" && served {
				t.Errorf("%s, served: %v, with %d games salvaged, after:\n%s%s", how, served, saved, checked.log(), w.bot.log())
			}
			mu.Lock()
			defer mu.Unlock()
			outcomes[fmt.Sprintf("%s, check passed: %v, served: %v", how, sound, served)]++
			outcomes[how+", games offered"] += archivedGames
			outcomes[how+", games salvaged"] += saved
		})
	}
}

// wantFailure expects status 1, and a last line that has the phrase.
func (p *process) wantFailure(phrase string) {
	p.t.Helper()
	status := p.status()
	lines := strings.Split(strings.TrimSpace(p.log()), "\n")
	if last := lines[len(lines)-1]; status != 1 || !strings.HasPrefix(last, "mancalabot: ") || !strings.Contains(last, phrase) {
		p.t.Errorf("want exit status 1 and a last line with %q, got %d and:\n%s", phrase, status, p.log())
	}
	p.wantUnlogged("goroutine ", "panic")
}

// salvage returns how many games db salvage kept, having checked its file.
func (w *world) salvage() (games int) {
	w.t.Helper()
	p := launch(w.t, nil, "--db", w.file.Path, "db", "salvage")
	if p.status() != 0 {
		w.t.Fatalf("salvage failed:\n%s", p.log())
	}
	summary := salvageSummary.FindStringSubmatch(p.log())
	games, _ = strconv.Atoi(summary[1])
	if next, _ := strconv.Atoi(summary[2]); next <= archivedGames {
		w.t.Errorf("game %d would be numbered again:\n%s", next, p.log())
	}
	if games < archivedGames {
		p.wantLogged("lost")
	}
	salvaged := bottest.New(w.t)
	salvaged.Path = w.file.Path + ".salvaged"
	salvaged.Open()
	salvaged.Check()
	return games
}

// serveOrRefuse reports whether the bot answers a challenge. If not, it must have said why in one line.
func (w *world) serveOrRefuse() bool {
	w.t.Helper()
	w.bot = w.serve(tokens[0])
	// The file's first game is in the fake's first chat, where the bot may still have a message to delete.
	// It also remembers the fake's first update, and would take one of the same second for a repeat.
	w.newRoom(chat.Telegram)[engine.North].say("/rules mangala")
	bora := w.newRoom(chat.Telegram)[engine.North]
	bora.say("/challenge mangala")
	if !w.await(func() bool { return len(bora.newest(anyMessage).Rows) > 0 }) && w.bot.running() {
		w.t.Fatalf("the bot does not answer:\n%s\nThe log:\n%s", transcript(bora), w.bot.log())
	}
	if !w.bot.running() {
		w.bot.wantRefusal("restore a backup")
		return false
	}
	w.bot.stop()
	w.bot.wantUnlogged("goroutine ", "panic")
	return true
}

func TestDamageWhileServingEndsInOneLine(t *testing.T) {
	page := int64(os.Getpagesize())
	for name, damage := range map[string]func(f *os.File, size int64) error{
		"cut":   func(f *os.File, _ int64) error { return f.Truncate(2 * page) },
		"wiped": func(f *os.File, size int64) error { _, err := f.WriteAt(make([]byte, size-2*page), 2*page); return err },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.bot = w.serve(tokens[0])
			table := w.seat(chat.Telegram)
			f, err := os.OpenFile(w.file.Path, os.O_WRONLY, 0)
			check(t, err)
			defer f.Close()
			size, err := f.Seek(0, io.SeekEnd)
			check(t, err)
			check(t, damage(f, size))
			table.send(byTyping)
			w.bot.wantFailure("db salvage")
		})
	}
}

func TestAnEmptiedDatabaseKeepsTheOldBackups(t *testing.T) {
	w, dir := newWorld(t), t.TempDir()
	old := filepath.Join(dir, "mancalabot-20200101T000000Z.db")
	check(t, w.file.Open().Snapshot(t.Context(), old))
	w.file.Stop()
	check(t, os.Truncate(w.file.Path, 0))

	w.bot = w.serve(tokens[0], "MANCALABOT_BACKUP_DIR="+dir, "MANCALABOT_BACKUP_KEEP=1", "MANCALABOT_LISTEN=127.0.0.1:0")
	w.bot.awaitLogged("backup written")
	wantBackups := func(want string) {
		t.Helper()
		if got := w.bot.health()["backups"]; got != want {
			t.Errorf("the backups are %q, want %q", got, want)
		}
	}
	wantBackups("some are of another database")
	check(t, os.Remove(old)) // it is still there
	wantBackups("ok")
	w.bot.stop()
}
