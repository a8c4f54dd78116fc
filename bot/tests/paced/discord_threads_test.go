package paced

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	fake "mancalabot/bot/bottest/fakediscord"
)

// threadClub is a Swiss on Discord, where each pairing gets a thread if it can.
type threadClub struct {
	*club
	discord discord
	server  *fake.Server
	channel *fake.Channel
}

func inThreads(t *testing.T, players int, terms string, test func(threadClub)) {
	onDiscord(t, func(c *crowd, d discord) {
		k := c.newClub(players, "swiss "+terms)
		test(threadClub{k, d, d.Server, d.Room(k.host)})
	})
}

// startRound starts the tournament, and lets everything be delivered.
func (c threadClub) startRound() {
	c.start()
	rest()
}

// threads returns the host's as rooms, whose names are their ids.
func (c threadClub) threads() (rooms []string) {
	for _, thread := range c.channel.Threads() {
		c.discord.SetRoom(thread.ID, thread)
		rooms = append(rooms, thread.ID)
	}
	return rooms
}

func (c threadClub) tournament(who, room, action string) fake.Message {
	return c.discord.answer(c.discord.Run(who, room, "tournament", fake.Options{"action": action}))
}

func (c threadClub) table(room string) fake.Message {
	return *matching(c.Screen(room), isTable)[0].Discord
}

func linksTo(m fake.Message, thread string) bool { return strings.Contains(m.Content, "<#"+thread+">") }

func (c threadClub) setForAll(preference string) {
	for _, p := range c.players {
		c.discord.answer(c.discord.Run(p, c.host, "settings", fake.Options{"my": preference}))
	}
}

// seatOf returns where a player's one running game is shown, and its board.
func (c threadClub) seatOf(who string) (room string, board bottest.Message) {
	c.T.Helper()
	var boards []bottest.Message
	for _, room := range append(c.threads(), bottest.Private(who), c.host) {
		boards = append(boards, matching(c.Screen(room), isBoardOf(who))...)
	}
	if len(boards) != 1 {
		c.T.Fatalf("%s has the boards %v; the channel shows:\n%s", who, boards, c.channel.Transcript())
	}
	return boards[0].Room, boards[0]
}

// wantInDMs requires that so many players have their boards there, and all the others in threads.
func (c threadClub) wantInDMs(want int) {
	c.T.Helper()
	got := 0
	for _, p := range c.players {
		switch room, _ := c.seatOf(p); room {
		case bottest.Private(p):
			got++
		case c.host:
			c.T.Errorf("%s plays in the channel", p)
		}
	}
	if got != want {
		c.T.Errorf("%d play in DMs, want %d", got, want)
	}
}

func TestEveryPlayerIsInTheirThread(t *testing.T) {
	for preference, called := range map[string]bool{"confirm on": true, "mute on": false, "quiet 11-14 UTC": false, "alerts on": true} {
		t.Run(preference, func(t *testing.T) {
			inThreads(t, size(4, 64), "", func(c threadClub) {
				c.setForAll(preference)
				c.startRound()
				if got := len(c.threads()); got != len(c.players)/2 {
					c.T.Fatalf("%d threads", got)
				}
				var took waits
				for _, room := range c.threads() {
					thread, board := c.discord.Room(room), matching(c.Screen(room), isBoard)[0]
					if took = append(took, c.shownAt(board).Sub(c.started)); len(thread.Members()) != 2 || !called && len(board.Called) > 0 {
						c.T.Errorf("%q has the members %v, and shows:\n%s", thread.Name, thread.Members(), board)
					}
				}
				c.T.Log("first boards:", took)
			})
		})
	}
}

func TestTournamentInThreads(t *testing.T) {
	inThreads(t, size(12, 64), "", func(c threadClub) {
		c.startRound()
		c.wantInDMs(0)
		c.wantOneTableAnd(0, 0)
		var took waits
		for _, p := range c.players {
			room, board := c.seatOf(p)
			took = append(took, c.shownAt(board).Sub(c.started))
			name := strings.ToLower(c.discord.Room(room).Name)
			if !slices.Contains(board.Called, p) || !strings.HasPrefix(name, "round 1 · ") || !strings.Contains(name, p) {
				c.T.Errorf("%s is not called, or not in the name %q:\n%s", p, name, board)
			}
		}
		c.within(10*time.Second, 100, "first boards", took...)
	})
}

func TestPairingLeavesALockedThread(t *testing.T) {
	inThreads(t, 4, "1h", func(c threadClub) {
		c.startRound()
		locked, open := c.threads()[0], c.threads()[1]
		if table := c.table(c.host); !linksTo(table, locked) || !linksTo(table, open) {
			c.T.Errorf("a link is missing from:\n%s", table)
		}
		pair := c.discord.Room(locked).Members()
		c.discord.Room(locked).Lock()
		time.Sleep(57 * time.Minute) // for the reminder, which finds it locked
		if table := c.table(c.host); linksTo(table, locked) || !linksTo(table, open) {
			c.T.Errorf("after a pairing left its thread:\n%s", table)
		}
		for _, p := range pair[:2] {
			if dm := c.Screen(bottest.Private(p)); len(matching(slices.Clone(dm), isBoard)) != 1 {
				c.T.Errorf("%s's DM shows:\n%v", p, dm)
			}
		}
	})
}

func TestMyPlaceLinksToAThreadThatTheTableLeavesOut(t *testing.T) {
	inThreads(t, 18, "", func(c threadClub) {
		c.startRound()
		if !slices.ContainsFunc(c.threads(), func(thread string) bool { return !linksTo(c.table(c.host), thread) }) {
			c.T.Fatal("the table has room for every pairing")
		}
		for _, p := range c.players {
			thread, _ := c.seatOf(p)
			if answer := c.tournament(p, c.host, "place"); !linksTo(answer, thread) {
				c.T.Errorf("%s is told:\n%s", p, answer)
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
			inThreads(t, 2, "", func(c threadClub) {
				c.setForAll("mute on")
				tc.failure.Route = fake.AddToThread
				c.server.Fail(tc.failure)
				c.startRound()
				c.wantInDMs(tc.inDMs)
				if got := len(c.threads()); got != 1 {
					c.T.Errorf("%d threads were started", got)
				}
			})
		})
	}
}

func TestThreadThatCannotBeStarted(t *testing.T) {
	for name, tc := range map[string]struct {
		failure         fake.Failure
		inDMs, attempts int
	}{
		"a short limit": {fake.Failure{Status: http.StatusTooManyRequests, RetryAfter: 2 * time.Second}, 0, 3},
		"a long limit":  {fake.Failure{Status: http.StatusTooManyRequests, RetryAfter: 5 * time.Minute}, 4, 1},
		"no permission": {fake.Failure{Status: http.StatusForbidden, Code: 50013}, 4, 1},
		"too many":      {fake.Failure{Status: http.StatusBadRequest, Code: 160006}, 2, 2},
		"a lost reply":  {fake.Failure{LoseReply: true}, 2, 2},
	} {
		t.Run(name, func(t *testing.T) {
			inThreads(t, 4, "", func(c threadClub) {
				tc.failure.Route = fake.CreateThread
				c.server.Fail(tc.failure)
				c.startRound()
				c.wantInDMs(tc.inDMs)
				if got := len(c.server.Requests(fake.CreateThread)); got != tc.attempts {
					c.T.Errorf("%d calls asked for a thread, want %d", got, tc.attempts)
				}
			})
		})
	}
}

func TestCardSaysFirstWhereGamesArePlayed(t *testing.T) {
	const byDM, byThread = "Games are played by DM, because", "Games are played in threads"
	inThreads(t, 4, "", func(c threadClub) {
		wantCard := func(room, want string) {
			c.T.Helper()
			time.Sleep(time.Minute)
			if lines := strings.Split(c.table(room).Text, "\n"); !strings.HasPrefix(lines[1], want) {
				c.T.Errorf("want %q under the heading of:\n%s", want, c.table(room))
			}
		}
		c.discord.Room("no-threads").Deny(fake.CreatePublicThreads)
		c.discord.Room("no-writing").Deny(fake.SendMessagesInThreads)
		for _, room := range []string{"no-threads", "no-writing", "channel/thread"} {
			c.tournament(c.newPerson(), room, "new")
			wantCard(room, byDM)
		}

		wantCard(c.host, byThread)
		c.channel.Deny(fake.CreatePublicThreads)
		c.tournament(c.newPerson(), c.host, "join")
		wantCard(c.host, byDM)
		c.startRound()
		wantCard(c.host, byDM) // a Swiss still takes players
	})
}

func TestPairingStaysInItsThread(t *testing.T) {
	inThreads(t, 2, "", func(c threadClub) {
		c.startRound()
		loser, winner := c.players[0], c.discord.User(c.players[1]).GlobalName
		thread, _ := c.seatOf(loser)
		if table := c.tournament(c.newPerson(), thread, "table"); !strings.Contains(table.Text, "Round 1 of 1") {
			c.T.Errorf("an onlooker in the thread is told:\n%s", table)
		}
		for set := range 2 {
			if room, _ := c.seatOf(loser); room != thread {
				c.T.Fatalf("set %d is not in the thread", set+1)
			}
			c.resign(loser, thread)
		}
		if screen := matching(c.Screen(c.host), anyMessage); len(screen) != 1 {
			c.T.Errorf("the channel shows more than its table:\n%v", screen)
		}
		if table := c.tournament(loser, thread, "table"); !strings.Contains(table.Text, "🥇 "+winner) {
			c.T.Errorf("after the last set the thread is told:\n%s", table)
		}
		if stats := c.discord.answer(c.discord.Run(loser, c.host, "stats", nil)); !strings.Contains(stats.Text, winner) {
			c.T.Errorf("the games do not count in the channel:\n%s", stats)
		}
	})
}

// resign loses a set, once both have moved so that it is rated.
func (c threadClub) resign(who, thread string) {
	for moved := map[string]bool{}; len(moved) < 2; time.Sleep(time.Minute) {
		_, board := c.seatOf(who)
		mover := c.players[slices.IndexFunc(c.players, func(p string) bool { return says(p + " to move")(board) })]
		c.Press(mover, board, board.Buttons()[0].Data)
		moved[mover] = true
	}
	c.Say(who, thread, "/resign")
	c.tap(who, c.await(thread, "question", hasButton("Yes, resign")), "Yes, resign")
	time.Sleep(time.Minute)
}

func TestRestartWhileStartingThreads(t *testing.T) {
	inThreads(t, 8, "", func(c threadClub) {
		c.start()
		for end := time.Now().Add(time.Minute); len(c.threads()) < 2 && time.Now().Before(end); {
			time.Sleep(time.Millisecond)
		}
		c.Stop() // before the reply to that call
		time.Sleep(time.Minute)
		c.Start()
		time.Sleep(time.Minute)
		c.wantInDMs(0)
		if got := len(c.threads()); got != 5 {
			c.T.Errorf("there are %d threads, want one for each pairing and an empty one", got)
		}
	})
}
