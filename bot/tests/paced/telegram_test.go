package paced

import (
	"context"
	"slices"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	fake "mancalabot/bot/bottest/faketelegram"
)

const privateButton = "Play in private"

func TestOldUpdatesDelayNoLivePress(t *testing.T) {
	const updatesEach = 10
	for name, oldUpdate := range map[string]func(*game){
		"commands": func(g *game) { g.Say(g.players[0], g.group, "/board") },
		"presses":  func(g *game) { g.pressHole() },
	} {
		t.Run(name, func(t *testing.T) {
			onTelegram(t, fake.Options{}, func(c *crowd, tg telegram) {
				live, old := c.gamesApart(20, c.gameIn), c.gamesApart(size(60, 200), c.gameIn)
				rest()
				c.Stop()
				for range updatesEach {
					for _, g := range old {
						oldUpdate(g)
					}
				}
				seen := tg.Room(old[len(old)-1].group).Last()
				time.Sleep(time.Minute)
				c.Start()
				first := live[0].move()
				c.within(2*time.Second, 100, "a press made as the bot starts", first.own...)
				c.wantPrompt(sum(first, playFor(size(20*time.Second, 90*time.Second), live[1:], calmThink)))
				for _, g := range old {
					c.await(g.group, "answer to an old update", func(m bottest.Message) bool { return m.Telegram.Seq > seen.Seq })
				}
			})
		})
	}
}

func TestManyChatsUseTheAllowance(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, _ telegram) {
		stop := play(c.gamesApart(size(150, 1000), c.gameIn), quickThink)
		time.Sleep(quickThink)
		c.wantAllowanceUsed(func() { time.Sleep(size(20*time.Second, 5*time.Minute)) })
		made := sum(stop()...)
		c.T.Log("press to board:", made.own)
		c.within(time.Second, 100, "press to toast", made.toasts...)
	})
}

func TestStartingGamesWithoutEndStarvesNoOther(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, _ telegram) {
		group, spammer := c.newGroup(), c.newPerson()
		games := c.gamesIn(group, 1)
		rest()
		defer every(time.Second, func() {
			c.Say(spammer, group, "/play")
			c.Say(spammer, group, "/abort")
		})()
		c.within(10*time.Second, 100, "press to board", playFor(2*time.Minute, games, quickThink).own...)
	})
}

func TestTenPairsPlayFromOneGroup(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, _ telegram) {
		group := c.newGroup()
		games := c.gamesIn(group, 10)
		playFor(time.Minute, games, quickThink)
		offer := c.await(group, "offer", hasButton(privateButton))
		together(len(games), func(i int) error {
			g := games[i]
			for side, who := range g.players {
				g.rooms[side] = bottest.Private(who)
				c.Say(who, g.rooms[side], "/start")
				c.tap(who, offer, privateButton)()
				g.board(g.rooms[side], g.match().Rev)
			}
			return nil
		})
		time.Sleep(quickThink)
		made := playFor(size(30*time.Second, 2*time.Minute), games, quickThink)
		c.wantPrompt(moves{own: made.own})
	})
}

func TestTwoQuickGamesSilenceNobody(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, _ telegram) {
		group := c.newGroup()
		games := c.gamesIn(group, 3)
		defer play(games[:2], quickThink)()
		time.Sleep(90 * time.Second)
		third := games[2]
		awaitToast, pressed := c.tap(third.players[0], third.board(group, third.match().Rev), "More"), time.Now()
		defer background(func(context.Context) { c.within(10*time.Second, 100, "/help", c.ask(c.newPerson(), group, "help")) })()
		c.await(group, "menu", hasButton("Resign"))
		c.within(10*time.Second, 100, "the menu", time.Since(pressed))
		awaitToast()
	})
}

func TestAPlayerGoesBeforeASpammer(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, tg telegram) {
		g, spammer := c.gameIn(c.newGroup()), c.newPerson()
		rest()
		for range 40 {
			c.Say(spammer, g.group, "/help")
		}
		time.Sleep(5500 * time.Millisecond)
		said := tg.User(g.players[0]).Say(tg.Room(g.group), "/resign")
		if next := c.await(g.group, "message", func(m bottest.Message) bool { return m.Telegram.Seq > said.Seq }); !hasButton("Yes, resign")(next) {
			c.T.Errorf("before the question came:\n%s", next)
		}
	})
}

func TestACrowdedGroupGetsToastsAndOneOffer(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, _ telegram) {
		group := c.newGroup()
		games := c.gamesIn(group, 5)
		rest()
		made := playFor(3*time.Minute, games, quickThink)
		c.within(c.undelayed(), 100, "press to toast", made.toasts...)
		if made.unexplained > 0 {
			c.T.Errorf("%d of %d boards were slow after an empty toast", made.unexplained, len(made.own))
		}
		if offers := matching(c.History(group), hasButton(privateButton)); len(offers) != 1 {
			c.T.Errorf("%d offers to play in private", len(offers))
		}
	})
}

func TestAHangingAdminCheckDelaysNoMove(t *testing.T) {
	onTelegram(t, fake.Options{}, func(c *crowd, tg telegram) {
		games, member := c.gamesApart(2, c.gameIn), c.newPerson()
		rest()
		tg.Server.Fail("getChatMember", slices.Repeat([]fake.Failure{fake.Hang(nil)}, 5)...)
		for range 5 {
			c.Say(member, games[0].group, "/settings emoji")
		}
		time.Sleep(time.Second / 2)
		c.within(c.undelayed(), 100, "a move in the same group", games[0].move().own...)
		c.within(c.undelayed(), 100, "a move in another group", games[1].move().own...)
		c.await(games[0].group, "refusal", says("could not check"))
		if calls := tg.Server.Calls("getChatMember"); calls != 1 {
			c.T.Errorf("%d admin checks, want one", calls)
		}
	})
}

func TestAServerWithoutLongPollsGetsAFewASecond(t *testing.T) {
	onTelegram(t, fake.Options{NoLongPolls: true}, func(c *crowd, tg telegram) {
		time.Sleep(10 * time.Second)
		if polls := tg.Server.Calls("getUpdates"); polls > 50 {
			c.T.Errorf("%d polls in 10 s", polls)
		}
		who, asked := c.newPerson(), time.Now()
		c.Say(who, bottest.Private(who), "/help")
		c.await(bottest.Private(who), "help", anyMessage)
		c.within(time.Second/2, 100, "/help", time.Since(asked))
	})
}
