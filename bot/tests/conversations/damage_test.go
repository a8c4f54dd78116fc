package conversations

import (
	"bytes"
	"context"
	"encoding/binary"
	"log/slog"
	"strconv"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/store"
	"mancalabot/store/kv"
)

var damageSteps = []step{
	on(`in game (\d+), (\S+) becomes (\S+)`, func(c *conversation, a []string) {
		s := c.stage.(*coreStage)
		id, err := strconv.ParseUint(a[0], 10, 64)
		must(s.t, err)
		c.act(c.speaker, func() {
			changeGame(s, id, a[1], a[2])
			s.restart()
		})
	}),
	on(`set aside: (.+)`, func(c *conversation, a []string) {
		d, err := c.stage.(*coreStage).Damaged()
		c.expect(err == nil && d.String() == a[0])
	}),
}

// changeGame stops the bot, and replaces some bytes of a stored game.
func changeGame(s *coreStage, id uint64, from, to string) {
	s.stop()
	db, err := bolt.Open(s.path, 0o600, nil)
	must(s.t, err)
	must(s.t, db.Update(func(tx *bolt.Tx) error {
		games, k := tx.Bucket([]byte("games")), binary.BigEndian.AppendUint64(nil, id)
		return games.Put(k, bytes.Replace(games.Get(k), []byte(from), []byte(to), 1))
	}))
	must(s.t, db.Close())
}

func TestDamagedGames(t *testing.T) {
	playScripts(t, "damage", func(t *testing.T) stage { return newCoreStage(t) }, append(damageSteps, coreSteps...)...)
}

func TestADamagedGameIsLoggedOnce(t *testing.T) {
	s := newCoreStage(t)
	s.say("bora", "club", "/challenge mangala")
	changeGame(s, 1, "open", "opin")
	var log strings.Builder
	for range 2 {
		var err error
		s.store, err = store.Open(context.Background(), s.path, bot.Schema(), kv.Options{})
		must(t, err)
		s.Bot = bot.New(s.store, bot.Options{
			Senders: map[chat.Platform]chat.Sender{chat.Telegram: s.hall}, Now: s.clock.Now, Log: slog.New(slog.NewTextHandler(&log, nil)),
		})
		s.say("bora", "club", "/games")
		s.say("bora", "club", "/board 1")
		s.stop()
	}
	if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, `record="game 1"`) {
		t.Errorf("logged:\n%s", got)
	}
}
