package discord_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	fake "mancalabot/bot/bottest/fakediscord"
)

// spareBoards waits for the tidying, checks that every channel shows the newest board
// and that none was posted twice, and counts the old boards that are left.
func (w *world) spareBoards(games []*game) (spare int) {
	time.Sleep(patience)
	for _, g := range games {
		for _, in := range slices.Compact([]*fake.Channel{g.seats[0].in, g.seats[1].in}) {
			g.awaitBoard(in)
			spare += len(g.boards(in)) - 1
			posted := map[string]bool{}
			for _, m := range in.History() {
				if posted[m.FirstText] && strings.HasPrefix(m.FirstText, g.title+" ") {
					w.t.Errorf("posted twice:\n%s", m.FirstText)
				}
				posted[m.FirstText] = true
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
			for seed := range uint64(size(1, 5)) {
				simulate(t, func(w *world) {
					club := w.Channel()
					games := append(repeat(size(5, 20), w.newDistantGame), repeat(3, func() *game { return w.newGame(club) })...)
					w.SetTrouble(fake.Trouble{Seed: seed, Limited: 0.1, Failed: 0.1, Lost: lost})
					// After a slow move a new board calls the next player. Quick moves edit one.
					for _, pause := range []time.Duration{3 * time.Minute, 2 * time.Second} {
						own, opposite := playAll(games, size(5, 20), pause)
						all = slices.Concat(all, own, opposite)
					}
					spare += w.spareBoards(games)
					for _, c := range w.Calls() {
						statuses[c.Status]++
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
	simulate(t, func(w *world) {
		stuck, healthy := repeat(size(10, 100), w.newDistantGame), repeat(5, w.newDistantGame)
		var troubles []fake.Trouble
		for n, g := range stuck {
			for _, s := range g.seats {
				troubles = append(troubles, fake.Trouble{Seed: uint64(n), In: s.in, Limited: 0.3, Failed: 0.7})
			}
		}
		w.SetTrouble(troubles...)
		for _, g := range stuck {
			g.press()
		}
		// Each first attempt is owed its turn. What must delay nobody is the retries.
		time.Sleep(time.Duration(len(stuck)) * time.Second / fake.GlobalLimit)
		own, opposite := playAll(healthy, size(4, 40), 2*time.Second)
		w.within("press to the mover's board", own, 100, atOnce)
		w.within("press to the opponent's board", opposite, 99, time.Second)

		w.SetTrouble()
		if spare := w.spareBoards(stuck); spare > 0 {
			w.t.Errorf("%d old boards were left", spare)
		}
	})
}
