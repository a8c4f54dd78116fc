package paced

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/engine/match"
)

func TestAMoveMadeInTimeCountsHoweverLateItArrives(t *testing.T) {
	for name, cutOff := range map[string]func(*club, *faketelegram.Server) (restore func()){
		"502s": func(_ *club, server *faketelegram.Server) func() {
			server.SetDown(true)
			return func() { server.SetDown(false) }
		},
		"polls that are never answered": func(c *club, server *faketelegram.Server) func() {
			release := make(chan struct{})
			server.Fail("getUpdates", faketelegram.Hang(release), faketelegram.Hang(release))
			c.ask(c.players[1], c.host, "help") // it ends the poll that is waiting
			return func() { close(release) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			onTelegram(t, faketelegram.Options{}, func(c *crowd, tg telegram) {
				k := c.newClub(2, "knockout 1m")
				k.playInPrivate()
				k.firstBoards(bottest.Private)
				first, second, restore := k.players[0], k.players[1], cutOff(k, tg.Server)
				time.Sleep(3 * time.Second)
				c.Say(first, bottest.Private(first), "/move c")
				time.Sleep(72 * time.Second)
				restore()
				c.await(bottest.Private(second), "move", says(first+" sowed C"))

				// The clock still works, and the opponent gets their whole minute.
				began := time.Now()
				c.await(bottest.Private(first), "forfeit", says(first+" wins on time"))
				if took := time.Since(began); took < time.Minute || took > time.Minute+8*time.Second {
					c.T.Errorf("the opponent forfeited after %v", took)
				}
			})
		})
	}
}

// None of them has started the bot, so all the boards share one group's 20 calls a minute.
func TestNobodyInACrowdForfeitsBeforeAMinuteWithTheirBoard(t *testing.T) {
	onTelegram(t, faketelegram.Options{}, func(c *crowd, _ telegram) {
		const players = 64
		k := c.newClub(players, "swiss 1m")
		k.start()
		shown := together(players/2, func(i int) time.Time {
			ofGame := says(fmt.Sprintf("game %d ·", i+1))
			return c.shownAt(c.await(k.host, "board", func(m bottest.Message) bool { return isBoard(m) && ofGame(m) }))
		})
		c.await(k.host, "second round", says("Round 2 of"))
		for i, at := range shown {
			if g := c.stored(match.ID(i + 1)); g.Ending != match.TimedOut || g.Changed.Sub(at) < time.Minute {
				c.T.Errorf("game %d ended as %q, %v after its board", g.ID, g.Ending, g.Changed.Sub(at))
			}
		}
	})
}

func TestABankPaysForThinkingAndNotForABusyGroup(t *testing.T) {
	onTelegram(t, faketelegram.Options{}, func(c *crowd, _ telegram) {
		group := c.newGroup()
		games := together(4, func(int) *game { return c.gameOn(group, "10m+0") })
		spent := func() (total time.Duration, moves int) {
			for _, g := range games {
				m := g.match()
				total, moves = total+m.Seats[0].Spent+m.Seats[1].Spent, moves+m.Game.Len()
			}
			return total, moves
		}
		stop := play(games, quickThink)
		time.Sleep(time.Minute) // the first moves have waited for the other games to start
		before, movesBefore := spent()
		time.Sleep(3 * time.Minute)
		after, movesAfter := spent()
		made, each := sum(stop()...), (after-before)/time.Duration(movesAfter-movesBefore)
		c.T.Logf("%d moves cost %v each; press to board: %v", movesAfter-movesBefore, each, made.own)
		if slices.Max(made.own) < 2*quickThink || (each-quickThink).Abs() > time.Second/4 {
			c.T.Errorf("a move after %v of thought cost %v, and boards took %v", quickThink, each, made.own)
		}
	})
}

func TestAClockStopsWhileTheGatewayIsDown(t *testing.T) {
	for name, fault := range map[string]fakediscord.GatewayFault{"cut": fakediscord.Cut, "silent": fakediscord.Silence} {
		t.Run(name, func(t *testing.T) {
			inThreads(t, 2, "1m", func(c threadClub) {
				c.start()
				time.Sleep(30 * time.Second)
				thread, _ := c.seatOf(c.players[0])

				c.server.Break(slices.Repeat([]fakediscord.Break{{At: fakediscord.AtDial, Fault: fakediscord.Cut}}, 8)...)
				c.server.FailConnections(fault)
				for len(c.server.PendingBreaks()) > 0 || c.server.Stats().Live == 0 || !c.botAnswers() {
					time.Sleep(time.Second)
				}
				back := time.Now()
				// Half a minute was left. The outage counts from the last heartbeat, which may be before the turn began.
				if left := c.shownAt(c.await(thread, "forfeit", says("wins on time"))).Sub(back); left < 25*time.Second || left > 80*time.Second {
					c.T.Errorf("the forfeit came %v after the outage", left)
				}
			})
		})
	}
}

// botAnswers reports whether a command is answered within a second.
func (c *club) botAnswers() bool {
	receipt := c.Say(c.players[1], c.host, "/help")
	time.Sleep(time.Second)
	_, answered := receipt()
	return answered
}
