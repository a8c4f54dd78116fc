package discord_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// table returns the tournament's live table.
func (c *club) table() fake.Message {
	return matching(c.host, func(m fake.Message) bool { return strings.Contains(m.Text, "🏆") })[0]
}

func linkTo(thread *fake.Channel) string { return "<#" + thread.ID + ">" }

func (c *club) setForAll(habit string) {
	for _, p := range c.players {
		c.ask(p, c.host, "settings", fake.Options{"my": habit})
	}
}

func TestEveryPlayerIsInTheirThread(t *testing.T) {
	for habit, mentioned := range map[string]bool{"confirm on": true, "mute on": false, "quiet 11-14 UTC": false, "alerts on": true} {
		t.Run(habit, func(t *testing.T) {
			simulate(t, func(w *world) {
				c := w.newClub(size(4, 64))
				c.setForAll(habit)
				c.start()
				for _, thread := range c.host.Threads() {
					board := boardsIn(thread)[0]
					if len(thread.Members()) != 2 || !mentioned && len(board.Pinged) > 0 {
						t.Errorf("%q has the members %v, and shows:\n%s", thread.Name, thread.Members(), board)
					}
				}
				if got := len(c.host.Threads()); got != len(c.players)/2 {
					t.Fatalf("%d threads", got)
				}
				t.Log("last first board:", boardsIn(c.host.Threads()[len(c.players)/2-1])[0].Written.Sub(c.started))
			})
		})
	}
}

func TestTableLinksToThreads(t *testing.T) {
	simulate(t, func(w *world) {
		c := w.newClub(4)
		c.ask(c.players[0], c.host, "tournament", fake.Options{"action": "set", "time": "1h"})
		c.start()
		threads := c.host.Threads()
		if table := c.table(); !strings.Contains(table.Content, linkTo(threads[0])) || !strings.Contains(table.Content, linkTo(threads[1])) {
			t.Errorf("a link is missing from:\n%s", table)
		}
		threads[0].Lock()
		time.Sleep(57 * time.Minute) // for the reminder, which finds it locked
		if table := c.table(); strings.Contains(table.Content, linkTo(threads[0])) || !strings.Contains(table.Content, linkTo(threads[1])) {
			t.Errorf("after a pairing left its thread:\n%s", table)
		}
	})
}

func TestMyPlaceLinksToAThreadThatTheTableLeavesOut(t *testing.T) {
	simulate(t, func(w *world) {
		c := w.newClub(18)
		c.start()
		if !slices.ContainsFunc(c.host.Threads(), func(thread *fake.Channel) bool { return !strings.Contains(c.table().Content, linkTo(thread)) }) {
			t.Fatal("the table has room for every pairing")
		}
		for _, p := range c.players {
			thread, _ := c.seatOf(p)
			if answer := c.say(p, c.host, "place"); !strings.Contains(answer.Content, linkTo(thread)) {
				t.Errorf("%s is told:\n%s", p.Name, answer)
			}
		}
	})
}

func TestPlayerWhoCannotBeAddedToAThread(t *testing.T) {
	for name, tc := range map[string]struct {
		failure fake.Failure
		inDMs   int
	}{
		"for a moment": {fake.Failure{Status: http.StatusBadGateway, Times: 2}, 0},
		"a short wait": {fake.Failure{Status: http.StatusTooManyRequests, RetryAfter: 3 * time.Second}, 0},
		"for long":     {fake.Failure{Status: http.StatusBadGateway, Times: 100}, 2},
		"for good":     {fake.Failure{Status: http.StatusForbidden, Code: 50001}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(w *world) {
				c := w.newClub(2)
				c.setForAll("mute on")
				tc.failure.Route = fake.AddToThread
				w.Fail(tc.failure)
				c.start()
				c.wantPlaces(2-tc.inDMs, tc.inDMs, 0)
				if got := len(c.host.Threads()); got != 1 {
					t.Errorf("%d threads were started", got)
				}
			})
		})
	}
}

func TestCardSaysFirstWhereGamesArePlayed(t *testing.T) {
	const inDMs, inThreads = "Games are played by DM, because", "Games are played in threads"
	simulate(t, func(w *world) {
		says := func(c *club, want string) {
			t.Helper()
			time.Sleep(time.Minute)
			if lines := strings.Split(c.table().Text, "\n"); !strings.HasPrefix(lines[1], want) {
				t.Errorf("want %q under the heading of:\n%s", want, c.table())
			}
		}
		noThreads, noWriting := w.Channel(), w.Channel()
		noThreads.Deny(fake.CreatePublicThreads)
		noWriting.Deny(fake.SendMessagesInThreads)
		for _, host := range []*fake.Channel{noThreads, noWriting, w.Channel().Thread()} {
			c := &club{world: w, host: host}
			c.say(w.newPerson(), host, "new")
			says(c, inDMs)
		}

		c := w.newClub(4)
		says(c, inThreads)
		c.host.Deny(fake.CreatePublicThreads)
		c.say(w.newPerson(), c.host, "join")
		says(c, inDMs)
		c.start()
		says(c, inDMs) // a Swiss still takes players
	})
}
