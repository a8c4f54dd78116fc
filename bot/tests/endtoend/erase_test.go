//go:build unix

package endtoend

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const erasedMessage = "erased from the file"

const format1File = module + "/bot/tests/conversations/testdata/stored/format-1.db.gz"

func (w *world) folder() []string {
	files, err := filepath.Glob(filepath.Join(filepath.Dir(w.file.Path), "*"))
	check(w.t, err)
	return files
}

// holding returns the files of the bot's folder that hold any of the texts.
func (w *world) holding(texts ...string) []string {
	return slices.DeleteFunc(w.folder(), func(file string) bool {
		data, err := os.ReadFile(file)
		check(w.t, err)
		return !slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(data, []byte(text)) })
	})
}

// addHistory stores games that a person has ended in their private chat.
func (w *world) addHistory(user *faketelegram.User, games int) {
	id := chat.Telegram.User(fmt.Sprint(user.ID))
	who, other := match.Player{ID: match.PlayerID(id), Name: user.Name, Handle: user.Handle}, match.Player{ID: "telegram:other", Name: "Other"}
	m := match.Pair(who, other, engine.Games()[0].Offered()[0], match.Terms{}, time.Now()).Leave(who, time.Now())
	w.file.Update(func(tx *store.Tx) {
		for range games {
			tx.AddGame(store.Game{Match: m, Boards: []store.Board{{Chat: id.Direct()}}})
		}
	})
	w.file.Stop()
}

func TestForgetErasesTheFolderThroughKills(t *testing.T) {
	const history = 1000
	w, random := newWorld(t), rand.New(rand.NewPCG(*seed, 0))
	w.file.Unpack(format1File)
	zeynep := w.telegram.User("Zeynep Qux", "zq_handle")
	w.addHistory(zeynep, history)
	data, err := os.ReadFile(w.file.Path)
	check(t, err)
	check(t, os.WriteFile(w.file.Path+".format-2.2", data, 0o600))
	check(t, os.WriteFile(w.file.Path+kv.PartialSuffix, data, 0o600))
	traces := []string{zeynep.Name, zeynep.Handle, fmt.Sprint(":", zeynep.ID), fmt.Sprint("@", zeynep.ID)}
	if found := w.holding(traces...); len(found) != 3 {
		t.Fatalf("at first she is in %v", found)
	}

	const token = "TELEGRAM_TOKEN=" + faketelegram.Token
	w.bot = w.serve(token)
	zeynep.Say(zeynep.Private(), "/forget confirm")
	if !w.await(func() bool { return strings.Contains(zeynep.Private().Transcript(), "I have forgotten you") }) {
		t.Fatalf("no answer:\n%s", w.bot.log())
	}
	// Each run is killed once it has written to the file a few times.
	runs := 1
	for ; !strings.Contains(w.bot.log(), erasedMessage); runs++ {
		w.bot.kill()
		w.wantSoundFile()
		w.bot = w.serve(token)
		if runs >= *kills {
			w.bot.awaitLogged(erasedMessage)
		} else {
			w.awaitWrites(1 + random.IntN(8))
		}
	}
	w.bot.kill()
	if found := w.holding(traces...); len(found) > 0 || len(w.folder()) != 1 {
		t.Errorf("she is still in %v, of %v", found, w.folder())
	}
	games := 0
	for _, m := range w.stored() {
		if m.Player(engine.South).Forgotten && m.Player(engine.North).Name == "Other" {
			games++
		}
	}
	if games != history {
		t.Errorf("her opponent keeps %d games of %d", games, history)
	}
	t.Logf("%d kills", runs)
}

// awaitWrites returns once the database's headers have been seen to change so often, or the erasure is done.
func (w *world) awaitWrites(count int) {
	file, err := os.Open(w.file.Path)
	check(w.t, err)
	defer file.Close()
	poll := time.NewTicker(time.Millisecond)
	defer poll.Stop()
	var last []byte
	for timeout := time.After(waitTimeout); count >= 0 && !strings.Contains(w.bot.log(), erasedMessage); {
		headers := make([]byte, 2*os.Getpagesize())
		_, err := file.ReadAt(headers, 0)
		check(w.t, err)
		if !bytes.Equal(headers, last) {
			last, count = headers, count-1
		}
		select {
		case <-poll.C:
		case <-timeout:
			w.t.Fatalf("the bot has stopped writing:\n%s", w.bot.log())
		}
	}
}

func TestSIGTERMDuringAMigrationStopsCleanly(t *testing.T) {
	for _, moment := range []string{"migrating the database", "kept a copy", "checking the migrated database"} {
		t.Run(moment, func(t *testing.T) {
			w := newWorld(t)
			w.file.Unpack(format1File)
			w.bot = w.serve(tokens...)
			w.bot.awaitLogged(moment)
			w.bot.stop()
			w.bot = w.serve(tokens...)
			w.bot.awaitLogged("opened the database")
			w.bot.stop()
			if want := []string{w.file.Path, w.file.Path + ".format-1"}; !slices.Equal(w.folder(), want) {
				t.Errorf("the folder holds %v", w.folder())
			}
		})
	}
}
