package store

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

var archiveGames = flag.Int("games", 10_000, "how many games the file of a benchmark holds")

// writeArchive stores random games without indexing them. One in 20 is still
// running. A group has five people and 100 games, spread over the whole file.
func writeArchive(b *testing.B, s *Store, count int) {
	random := rand.New(rand.NewPCG(1, 1))
	played := make([]engine.Game, 1000)
	for i := range played {
		g := engine.NewGame(engine.Games()[i%2].Offered()[0])
		for g.Position().Phase() != engine.Over {
			moves := g.LegalMoves()
			g = must(g.Play(moves[random.IntN(len(moves))]))
		}
		played[i] = g
	}
	const batch = 10_000
	for first := 0; first < count; first += batch {
		update(b, s, func(tx *Tx) {
			for n := first; n < min(first+batch, count); n++ {
				group, at := random.IntN(count/100+1), noon.Add(time.Duration(n)*time.Second)
				m := match.Match{ID: match.ID(games.NextNumber(tx)), Stage: match.Playing, Game: played[random.IntN(len(played))], Started: at, Changed: at}
				if n%20 == 0 {
					m.Game = m.Game.Rewind(m.Game.Len() / 2)
				} else {
					m.Stage, m.Ending, m.Result = match.Ended, match.PlayedOut, m.Game.Position().Result()
				}
				for side, member := range random.Perm(5)[:len(m.Seats)] {
					id := fmt.Sprint(1_000_000_000 + group*5 + member)
					m.Seats[side] = match.Seat{Player: match.Player{ID: match.PlayerID(chat.Telegram.User(id)), Name: "Aylin Demir", Handle: "aylin" + id}, Acted: at}
				}
				board := Board{Chat: chat.Telegram.Chat(fmt.Sprint(-2_000_000_000 - group)), Message: chat.MessageID(fmt.Sprint(n + 1))}
				tx.kv.Put(games.Bucket, kv.Numbered(m.ID), must(json.Marshal(Game{m, []Board{board}})))
			}
		})
	}
}

// BenchmarkUpgrade times Open on files that are out of date in each way.
func BenchmarkUpgrade(b *testing.B) {
	path := filepath.Join(b.TempDir(), "games.db")
	change := func(fn func(*Store)) {
		s := must(open(path))
		fn(s)
		succeed(b, s.Close())
	}
	change(func(s *Store) {
		writeArchive(b, s, *archiveGames)
		update(b, s, func(tx *Tx) { tx.kv.DeleteBucket("index_versions") })
	})
	for _, c := range []struct {
		name string
		age  func(*Tx)
	}{
		{"migrate", func(tx *Tx) { tx.kv.DeleteBucket("index_versions"); setFormat(tx, 1) }},
		{"rebuild-timers", func(tx *Tx) { tx.kv.Delete("index_versions", kv.Key(byDue)) }},
		{"rebuild-all", func(tx *Tx) { tx.kv.DeleteBucket("index_versions") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				change(func(s *Store) { update(b, s, c.age) })
				succeed(b, os.RemoveAll(path+".format-1"))
				b.StartTimer()
				succeed(b, must(open(path)).Close())
			}
			b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "file-MB")
		})
	}
}
