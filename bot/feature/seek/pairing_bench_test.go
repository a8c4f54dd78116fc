package seek

import (
	"fmt"
	"testing"
	"time"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/bot/feature/lobby"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// BenchmarkFruitlessPairing is the longest look for an opponent: every seek in reach has blocked the seeker.
func BenchmarkFruitlessPairing(b *testing.B) {
	for _, waiting := range []int{100, 10_000} {
		b.Run(fmt.Sprint(waiting), func(b *testing.B) {
			st := openStore(b)
			games := play.Games{Store: st, Clock: time.Now, Senders: map[chat.Platform]chat.Sender{chat.Telegram: fakechat.New(b, time.Now)}}
			games.Hooks = []play.Hooks{lobby.Feature().Hooks}
			var own Seek
			_, err := games.Update(play.Origin{}, func(tx *play.Tx) error {
				add := func(id match.PlayerID, rating int) Seek {
					who, pool := match.Player{ID: id, Name: "Aylin Demir", Handle: "aylin"}, Pool{Rules: engine.Games()[0], Clock: match.Clock{PerMove: time.Hour}}
					s := Save(tx, Seek{Player: who, Pool: pool, Rating: rating, Since: tx.Now.Add(-5 * time.Minute), State: Waiting})
					tx.SaveBoards(s.Subject(), []store.Board{{Chat: store.PrivateChat(who)}})
					return s
				}
				own = add("telegram:seeker", waiting/2)
				for rating := range waiting {
					other := add(match.PlayerID(fmt.Sprint("telegram:", rating)), rating)
					lobby.AddBlock(tx, other.Player.ID, own.Player, tx.Now)
				}
				lobby.AddBlock(tx, own.Player.ID, match.Player{ID: "telegram:gone"}, tx.Now)
				tx.BeginForgetting(match.Player{ID: "telegram:gone"})
				return nil
			})
			for err == nil && b.Loop() {
				err = games.View(func(tx *play.Tx) error {
					if pair(tx, own) {
						b.Fatal("paired across a block")
					}
					return nil
				})
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
