package telegram

import (
	"fmt"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func (w *world) stored(id match.ID) (g store.Game) {
	w.check(w.store.View(func(tx *store.Tx) error { g, _ = tx.Game(id); return nil }))
	return g
}

func TestAMoveMadeInTimeCountsHoweverLateItArrives(t *testing.T) {
	for name, cutOff := range map[string]func(*club) (restore func()){
		"502s": func(c *club) func() {
			c.tg.SetDown(true)
			return func() { c.tg.SetDown(false) }
		},
		"polls that are never answered": func(c *club) func() {
			release := make(chan struct{})
			c.tg.Fail("getUpdates", fake.Hang(release), fake.Hang(release))
			c.ask(c.players[1], c.group, "/help") // it ends the poll that is waiting
			return func() { close(release) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, fake.Options{}, func(w *world) {
				c := w.newClub(2, true, "knockout 1m")
				c.start((*fake.User).Private)
				restore := cutOff(c)
				time.Sleep(3 * time.Second)
				c.players[0].Say(c.players[0].Private(), "/move c")
				time.Sleep(72 * time.Second)
				restore()
				w.await(c.players[1].Private(), "the move", func(m fake.Message) bool { return strings.Contains(m.Text, "Player00 sowed C") })

				// The clock still works, and the opponent gets their whole minute.
				began := time.Now()
				w.await(c.players[0].Private(), "the forfeit", func(m fake.Message) bool { return strings.Contains(m.Text, "Player00 wins on time") })
				if took := time.Since(began); took < time.Minute || took > time.Minute+8*time.Second {
					t.Errorf("the opponent forfeited after %v", took)
				}
			})
		})
	}
}

// None of them has started the bot, so all the boards share one group's 20 calls a minute.
func TestNobodyInACrowdForfeitsBeforeAMinuteWithTheirBoard(t *testing.T) {
	simulate(t, fake.Options{}, func(w *world) {
		const players = 64
		c := w.newClub(players, false, "swiss 1m")
		c.players[0].Say(c.group, "/tournament start")
		shown := together(players/2, func(i int) time.Time {
			w.await(c.group, "a board", func(m fake.Message) bool {
				return isBoard(m) && strings.Contains(m.Text, fmt.Sprintf("game %d ·", i+1))
			})
			return time.Now()
		})
		w.await(c.group, "round 2", func(m fake.Message) bool { return strings.Contains(m.Text, "Round 2 of") })
		for i, at := range shown {
			if g := w.stored(match.ID(i + 1)); g.Ending != match.TimedOut || g.Changed.Sub(at) < time.Minute {
				t.Errorf("game %d ended as %q, %v after its board", g.ID, g.Ending, g.Changed.Sub(at))
			}
		}
	})
}
