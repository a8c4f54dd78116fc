package paced

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// spareBoards waits for the tidying, checks that every channel shows the newest board
// and that none was posted twice, and counts the old boards that are left.
func (c *crowd) spareBoards(games []*game) (spare int) {
	time.Sleep(patience)
	for _, g := range games {
		title := fmt.Sprintf("Oware · game %d ", g.id)
		for _, room := range slices.Compact(slices.Clone(g.rooms[:])) {
			g.board(room, g.match().Rev)
			spare += max(0, len(matching(c.Screen(room), says(title+"· move ")))-1)
			posted := map[string]bool{}
			for _, m := range c.History(room) {
				text := m.Discord.FirstText
				if posted[text] && strings.HasPrefix(text, title) {
					c.T.Errorf("posted twice:\n%s", text)
				}
				posted[text] = true
			}
		}
	}
	return spare
}

func TestEveryBoardArrivesOnceThroughFailures(t *testing.T) {
	for name, lost := range map[string]float64{"refusals": 0, "refusals and lost replies": 0.05} {
		t.Run(name, func(t *testing.T) {
			var all waits
			spare, statuses := 0, map[int]int{}
			for seed := range size[uint64](1, 5) {
				onDiscord(t, func(c *crowd, d discord) {
					games := append(c.gamesApart(size(5, 20), c.gameFrom), c.gamesIn(c.newGroup(), 3)...)
					d.Server.SetTrouble(fake.Trouble{Seed: seed, Limited: 0.1, Failed: 0.1, Lost: lost})
					// After a slow move a new board calls the next player. Quick moves edit one.
					for _, think := range []time.Duration{3 * time.Minute, quickThink} {
						made := playFor(size[time.Duration](6, 20)*think, games, think)
						all = slices.Concat(all, made.own, made.opposite)
					}
					spare += c.spareBoards(games)
					for _, call := range d.Server.Calls() {
						statuses[call.Status]++
					}
				})
			}
			t.Logf("press to board: %v; %d spare boards; calls by status: %v", all, spare, statuses)
			if statuses[http.StatusTooManyRequests] == 0 || statuses[http.StatusBadGateway] == 0 {
				t.Error("a kind of failure was not met")
			}
			// The id in a lost reply is unknown for good if the game moves on before the retry.
			if lost == 0 && spare > 0 {
				t.Error("old boards were left")
			}
			if all.percentile(50) > time.Second {
				t.Error("most boards took over a second")
			}
		})
	}
}

func TestFailingChannelsDelayNoOther(t *testing.T) {
	onDiscord(t, func(c *crowd, d discord) {
		stuck, healthy := c.gamesApart(size(10, 100), c.gameFrom), c.gamesApart(5, c.gameFrom)
		rest()
		var troubles []fake.Trouble
		for n, g := range stuck {
			for _, room := range g.rooms {
				troubles = append(troubles, fake.Trouble{Seed: uint64(n), In: d.Room(room), Limited: 0.3, Failed: 0.7})
			}
		}
		d.Server.SetTrouble(troubles...)
		for _, g := range stuck {
			g.pressHole()
		}
		// Each channel's first attempt is owed its turn. What must delay nobody is the retries.
		time.Sleep(time.Duration(len(troubles)) * time.Second / fake.GlobalLimit)
		made := playFor(size(10*time.Second, 80*time.Second), healthy, quickThink)
		c.within(2*latency, 100, "press to the mover's board", made.own...)
		c.within(time.Second, 99, "press to the opponent's board", made.opposite...)

		d.Server.SetTrouble()
		if spare := c.spareBoards(stuck); spare > 0 {
			c.T.Errorf("%d old boards were left", spare)
		}
	})
}
