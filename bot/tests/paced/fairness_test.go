package paced

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func TestRemindersUseTheAllowanceAndDelayNoPress(t *testing.T) {
	onBoth(t, func(c *crowd) {
		games := c.gamesApart(20, byPlatform(c, c.gameIn, c.gameFrom))
		rest()
		groups := c.storeSilentGames(size(600, 10_000), games[0].match().Game.Ruleset())
		began, stop := time.Now(), play(games, byPlatform(c, calmThink, 2*quickThink))
		c.await(groups[0], "reminder", says("Reminder"))
		c.wantAllowanceUsed(func() {
			for _, group := range groups {
				c.await(group, "reminder", says("Reminder"))
			}
		})
		c.within(time.Duration(len(groups))*time.Second/10, 100, "the last reminder", time.Since(began))
		c.wantPrompt(sum(stop()...))
	})
}

// storeSilentGames adds a game to each of n new groups, with its reminder due now.
func (c *crowd) storeSilentGames(n int, rules engine.Ruleset) (groups []string) {
	yesterday := time.Now().Add(-24 * time.Hour)
	c.Update(func(tx *store.Tx) {
		for range n {
			var (
				players [2]match.Player
				board   store.Board
			)
			groups = append(groups, c.newGroup())
			for side := range players {
				who := c.newPerson()
				id, in := c.ids(who, groups[len(groups)-1])
				players[side], board.Chat = match.Player{ID: match.PlayerID(id), Name: who}, in
			}
			tx.AddGame(store.Game{Match: match.Pair(players[0], players[1], rules, match.Terms{}, yesterday), Boards: []store.Board{board}})
		}
	})
	return groups
}

// busyGroup is how fast people act in a group that has five games and a spammer, and how long they may wait.
type busyGroup struct {
	think, spamEvery, askEvery time.Duration
	asks                       int
	reply                      time.Duration
}

func TestABusyGroupIsFair(t *testing.T) {
	t.Run("pairs", func(t *testing.T) { onBoth(t, func(c *crowd) { c.wantFairShares(c.gameIn) }) })
	// These games compete for the channel's five edits in 5 s.
	t.Run("opponents elsewhere", func(t *testing.T) { onDiscord(t, func(c *crowd, _ discord) { c.wantFairShares(c.gameFrom) }) })
}

func (c *crowd) wantFairShares(start func(group string) *game) {
	pace := byPlatform(c,
		busyGroup{think: quickThink, spamEvery: time.Second, askEvery: 20 * time.Second, asks: size(5, 30), reply: 10 * time.Second},
		busyGroup{think: time.Second / 2, spamEvery: time.Second / 5, askEvery: time.Second, asks: size(16, 40), reply: 2 * latency})
	group, spammer := c.newGroup(), c.newPerson()
	games := together(5, func(int) *game { return start(group) })
	if _, ok := c.platform.(discord); ok {
		// Replies cost Discord's channels nothing, but each /board leaves an old one to delete.
		spammed := c.gameIn(group)
		defer every(pace.spamEvery, func() { c.Say(spammed.players[0], group, "/board") })()
	} else {
		rest()
	}
	stopGames := play(games, pace.think)
	defer every(pace.spamEvery, func() { c.Say(spammer, group, "/help") })()
	var replies, means waits
	for range pace.asks {
		time.Sleep(pace.askEvery + c.upTo(pace.askEvery/2))
		replies = append(replies, together(2, func(int) time.Duration { return c.ask(c.newPerson(), group, "help") })...)
	}
	c.within(pace.reply, 100, "replies to two who ask at once", replies...)
	each := stopGames()
	for _, made := range each {
		means = append(means, slices.Concat(made.own, made.opposite).mean())
	}
	c.T.Logf("the games' mean waits run from %v to %v", slices.Min(means), slices.Max(means))
	if slices.Max(means) >= 2*slices.Min(means) {
		c.T.Error("one game waits twice as long as another")
	}
	if _, ok := c.platform.(discord); ok {
		all := sum(each...)
		c.within(time.Second, 99, "press to the mover's board", all.own...)
		c.within(10*time.Second, 100, "press to any board", slices.Concat(all.own, all.opposite)...)
	}
}

func TestAReviewDelaysNoMove(t *testing.T) {
	onBoth(t, func(c *crowd) {
		over := c.gameIn(c.newGroup())
		for range 6 {
			over.move()
			time.Sleep(quickThink)
		}
		c.Say(over.players[0], over.group, "/resign confirm")
		if rest(); over.match().Stage != match.Ended {
			c.T.Fatal("the game to review has not ended")
		}
		c.wantNoDelayFrom(over.group, func() func() time.Time { return c.request(over.players[0], over.group, "review") })
	})
}

func TestTheComputerDelaysNoMove(t *testing.T) {
	onDiscord(t, func(c *crowd, d discord) {
		group := c.newGroup()
		c.wantNoDelayFrom(group, func() func() time.Time {
			d.Run(c.newPerson(), group, "play", fakediscord.Options{"game": "mangala", "level": "hard", "second": true})
			hasMoved := func(m bottest.Message) bool { return says("Mangala")(m) && says(" sowed ")(m) }
			return func() time.Time { return c.shownAt(c.await(group, "move by the computer", hasMoved)) }
		})
	})
}

func TestAnUploadDelaysNoMove(t *testing.T) {
	onDiscord(t, func(c *crowd, d discord) {
		watched := c.gameIn(c.newGroup())
		watched.move()
		d.Server.SlowUploads(3 * time.Second)
		c.wantNoDelayFrom(watched.group, func() func() time.Time {
			c.Say(watched.players[0], watched.group, "/watch")
			return func() time.Time { return c.shownAt(c.await(watched.group, "picture", says("\nimage "))) }
		})
	})
}

// wantNoDelayFrom times a move in a group while some slow work, which start sets going, has yet to be answered there.
func (c *crowd) wantNoDelayFrom(group string, start func() (awaitAnswer func() time.Time)) {
	pair := c.gameIn(group)
	rest()
	stopSlowing := background(c.slowSearches)
	defer stopSlowing()
	awaitAnswer := start()
	var answered time.Time
	join := background(func(context.Context) { answered = awaitAnswer() })
	time.Sleep(byPlatform(c, c.undelayed(), time.Millisecond)) // so that the work reaches the bot first
	pressed, took := time.Now(), pair.move().own[0]
	c.within(c.undelayed(), 100, "a move beside the slow work", took)
	stopSlowing()
	if join(); answered.Sub(pressed) <= took {
		c.T.Error("the work was answered before the move, so it was too quick to delay anything")
	}
}

// slowSearches makes searches take simulated time, which computing alone does not.
// They pause for a moment after any event, even a press that is refused.
func (c *crowd) slowSearches(ctx context.Context) {
	for n := 0; backoff.Sleep(ctx, 20*time.Millisecond); n++ {
		who := byPlatform(c, chat.Telegram, chat.Discord).User(strconv.Itoa(n))
		c.Handle(chat.Event{ID: chat.EventID(who), Kind: chat.PressEvent, Place: chat.Place{Chat: who.Direct()}, From: chat.User{ID: who}, Data: "m:999:1:a"})
	}
}
