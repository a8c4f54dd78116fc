package discord_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// club is a Swiss of two rounds whose players have all joined in one channel.
type club struct {
	*world
	host    *fake.Channel
	players []*fake.User
	started time.Time
}

func (w *world) newClub(players int) *club {
	c := &club{world: w, host: w.Channel(), players: repeat(players, w.newPerson)}
	c.say(c.players[0], c.host, "new")
	for _, p := range c.players {
		c.say(p, c.host, "join")
	}
	time.Sleep(time.Minute)
	return c
}

func (c *club) say(who *fake.User, in *fake.Channel, action string) fake.Message {
	m, _ := c.ask(who, in, "tournament", fake.Options{"action": action})
	return m
}

// start begins the first round, and lets everything be delivered.
func (c *club) start() {
	c.started = time.Now()
	c.say(c.players[0], c.host, "start")
	time.Sleep(2 * time.Minute)
}

func matching(in *fake.Channel, match func(fake.Message) bool) []fake.Message {
	return slices.DeleteFunc(in.Messages(), func(m fake.Message) bool { return m.OnlyFor != "" || !match(m) })
}

func boardsIn(in *fake.Channel) []fake.Message {
	return matching(in, func(m fake.Message) bool { return strings.Contains(m.Text, " to move") })
}

// seatOf returns where a player's one running game is shown, and its board.
func (c *club) seatOf(p *fake.User) (in *fake.Channel, board fake.Message) {
	c.t.Helper()
	for _, place := range append(c.host.Threads(), p.DM(), c.host) {
		for _, m := range boardsIn(place) {
			if !slices.Contains(strings.FieldsFunc(m.Text, func(r rune) bool { return r < '0' || r > 'z' || r == ':' || r == '@' }), p.Name) {
				continue
			}
			if in != nil {
				c.t.Fatalf("%s has two boards:\n%s\n%s", p.Name, board, m)
			}
			in, board = place, m
		}
	}
	if in == nil {
		c.t.Fatalf("%s has no board; the channel shows:\n%s", p.Name, c.host.Transcript())
	}
	return in, board
}

// firstBoards returns each player's wait for a board, and how many have theirs in a thread, a DM and the channel.
func (c *club) firstBoards() (ws waits, places [3]int) {
	c.t.Helper()
	for _, p := range c.players {
		in, board := c.seatOf(p)
		switch ws = append(ws, board.Written.Sub(c.started)); in {
		default:
			places[0]++
		case p.DM():
			places[1]++
		case c.host:
			places[2]++
		}
	}
	return ws, places
}

func (c *club) wantPlaces(threads, dms, channel int) waits {
	c.t.Helper()
	ws, places := c.firstBoards()
	if want := [3]int{threads, dms, channel}; places != want {
		c.t.Errorf("players in threads, DMs and the channel: %v, want %v", places, want)
	}
	return ws
}

// wantOthers checks how many messages the channel shows besides boards.
func (c *club) wantOthers(n int) {
	c.t.Helper()
	if got := len(matching(c.host, func(fake.Message) bool { return true })) - len(boardsIn(c.host)); got != n {
		c.t.Errorf("the channel shows %d messages besides boards, want %d:\n%s", got, n, c.host.Transcript())
	}
}

func TestTournamentInThreads(t *testing.T) {
	simulate(t, func(w *world) {
		n := size(12, 64)
		c := w.newClub(n)
		c.start()
		w.within("first board", c.wantPlaces(n, 0, 0), 100, 10*time.Second)
		c.wantOthers(1)
		for _, p := range c.players {
			in, board := c.seatOf(p)
			if !slices.Contains(board.Pinged, p.Name) || !strings.HasPrefix(in.Name, "Round 1 · ") || !strings.Contains(in.Name, p.Name) {
				t.Errorf("%s is not called, or not in the name %q:\n%s", p.Name, in.Name, board)
			}
		}
	})
}

func TestTournamentInDMs(t *testing.T) {
	simulate(t, func(w *world) {
		n := size(12, 64)
		c := w.newClub(n)
		c.host.Deny(fake.CreatePublicThreads)
		c.start()
		w.within("first board", c.wantPlaces(0, n, 0), 100, 15*time.Second)
		c.wantOthers(1)
		if calls := w.Requests(fake.CreateThread); len(calls) > 0 {
			t.Errorf("%d calls asked for a thread without the permission", len(calls))
		}
	})
}

func TestTournamentInTheChannel(t *testing.T) {
	simulate(t, func(w *world) {
		n := size(12, 64)
		c := w.newClub(n)
		c.host.Deny(fake.CreatePublicThreads)
		for _, p := range c.players {
			p.DM().Deny(fake.SendMessages)
		}
		c.start()
		w.within("first board", c.wantPlaces(0, 0, n), 100, time.Minute)
		c.wantOthers(2) // the table, and one notice
	})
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
			simulate(t, func(w *world) {
				c := w.newClub(4)
				tc.failure.Route = fake.CreateThread
				w.Fail(tc.failure)
				c.start()
				c.wantPlaces(4-tc.inDMs, tc.inDMs, 0)
				if got := len(w.Requests(fake.CreateThread)); got != tc.attempts {
					t.Errorf("%d calls asked for a thread, want %d", got, tc.attempts)
				}
			})
		})
	}
}

func TestPairingStaysInItsThread(t *testing.T) {
	simulate(t, func(w *world) {
		c := w.newClub(2)
		c.start()
		loser := c.players[0]
		thread, _ := c.seatOf(loser)
		if table := c.say(w.newPerson(), thread, "table"); !strings.Contains(table.Text, "Round 1 of 1") {
			t.Errorf("an onlooker in the thread is told:\n%s", table)
		}
		for set := range 2 {
			if in, _ := c.seatOf(loser); in != thread {
				t.Fatalf("set %d is not in the thread", set+1)
			}
			c.resign(loser, thread)
		}
		c.wantOthers(1)
		if table := c.say(loser, thread, "table"); !strings.Contains(table.Text, "🥇 player2") {
			t.Errorf("after the last set the thread is told:\n%s", table)
		}
		if stats, _ := w.ask(loser, c.host, "stats", nil); !strings.Contains(stats.Text, "player2") {
			t.Errorf("the games do not count in the channel:\n%s", stats)
		}
	})
}

// resign loses a set, once both have moved so that it is rated.
func (c *club) resign(who *fake.User, in *fake.Channel) {
	for moved := map[string]bool{}; len(moved) < 2; time.Sleep(time.Minute) {
		_, board := c.seatOf(who)
		mover := c.User(moverPattern.FindStringSubmatch(board.Text)[1])
		mover.PressID(board, board.Buttons[0][0].CustomID)
		moved[mover.Name] = true
	}
	who.Run(in, "resign", nil)
	time.Sleep(time.Minute)
	who.Press(in.Messages()[len(in.Messages())-1], "Yes, resign")
	time.Sleep(time.Minute)
}

func TestPairingLeavesALockedThread(t *testing.T) {
	simulate(t, func(w *world) {
		c := w.newClub(2)
		w.ask(c.players[0], c.host, "tournament", fake.Options{"action": "set", "time": "1h"})
		c.start()
		thread, _ := c.seatOf(c.players[0])
		thread.Lock()
		time.Sleep(57 * time.Minute) // for the reminder
		for _, p := range c.players {
			if len(boardsIn(p.DM())) != 1 {
				t.Errorf("%s's DM shows:\n%s", p.Name, p.DM().Transcript())
			}
		}
	})
}

func TestRestartWhileStartingThreads(t *testing.T) {
	simulate(t, func(w *world) {
		c := w.newClub(8)
		c.players[0].Run(c.host, "tournament", fake.Options{"action": "start"})
		for end := time.Now().Add(time.Minute); len(c.host.Threads()) < 2 && time.Now().Before(end); {
			time.Sleep(time.Millisecond)
		}
		w.stop() // before the reply to that call
		time.Sleep(time.Minute)
		w.stop = w.startBot()
		time.Sleep(time.Minute)
		c.wantPlaces(8, 0, 0)
		if got := len(c.host.Threads()); got != 5 {
			t.Errorf("there are %d threads, want one for each pairing and an empty one", got)
		}
	})
}
