//go:build unix

package endtoend

import (
	"flag"
	"math/rand/v2"
	"testing"
)

var kills = flag.Int("kills", 4, "how many times to kill the bot during play")

const (
	chatsPerPlatform = 4
	// playMoments is enough for a few moves in every chat.
	playMoments = 120
	// startMoments is no more than a bot takes to start, with nothing to catch up on.
	startMoments = 8
)

func TestKillLosesAndDoublesNothing(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(*seed, 0))
	w.start()
	for range chatsPerPlatform {
		for _, on := range platforms {
			w.seat(on)
		}
	}

	var caught interrupted
	recoveries := 0
	for n := range *kills {
		w.network.killAfter(1+random.IntN(playMoments), w.bot)
		w.playUntilKilled()
		w.audit(&caught)

		if n%4 == 3 { // once more, while it recovers
			w.bot = w.network.startAndKillAfter(1+random.IntN(startMoments), func() *process { return w.serve(tokens...) })
			w.wantKilled()
			w.audit(&interrupted{})
			recoveries++
		}

		// Nobody prods the bot: the true boards must come by themselves.
		w.start()
		for _, t := range w.tables {
			if t.settle(); t.over() {
				t.deal()
			}
		}
	}
	w.finish()

	moves := 0
	for _, g := range w.games {
		moves += g.Len()
	}
	t.Logf("%d kills in play and %d in recovery; %d moves in %d games; of the moves not yet shown at a kill, %d were stored and %d not yet",
		*kills, recoveries, moves, len(w.games), caught.stored, caught.unstored)
	if *kills > 0 && caught == (interrupted{}) {
		t.Error("no kill interrupted a move")
	}
}

// playUntilKilled has every table move as soon as it sees its board.
func (w *world) playUntilKilled() {
	w.t.Helper()
	w.await(func() bool {
		if !w.bot.running() {
			return true
		}
		playing := false
		for _, t := range w.tables {
			if t.settled() && !t.over() {
				t.send(manners[t.random.IntN(len(manners))])
			}
			playing = playing || !t.over()
		}
		if !playing {
			w.bot.kill()
		}
		return !playing
	})
	w.wantKilled()
}

func (w *world) wantKilled() {
	w.t.Helper()
	if status := w.bot.status(); status != -1 {
		w.t.Fatalf("the bot ended by itself, with status %d:\n%s", status, w.bot.log())
	}
	w.network.killAfter(0, nil)
	w.bot.wantUnlogged("level=ERROR", "panic")
}
