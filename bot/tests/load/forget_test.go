//go:build unix

package load

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/store"
)

// BenchmarkForget times one pair's moves, from press to board: before somebody else's
// /forget, during its first seconds, and while the rest is erased.
func BenchmarkForget(b *testing.B) {
	for _, games := range []int{5_000, 50_000} {
		b.Run(strconv.Itoa(games), func(b *testing.B) {
			for b.Loop() {
				measureForget(b, games)
			}
		})
	}
}

func measureForget(b *testing.B, games int) {
	const spell = 3 * time.Second
	rig, leaver, random := newArchive(b, 0).Rig, person(2), rand.New(rand.NewPCG(2, 2))
	inBatches(rig, games, func(tx *store.Tx, n int) {
		g := pastGame(n, false, random)
		g.Seats[0].Player = leaver
		tx.AddGame(g)
	})
	pair := &table{b: b, room: serveRooms(rig, 1)[groupID(0)], rules: rulesets()[0], random: random}
	figures := map[string]float64{}
	during := func(name string, work func()) {
		runtime.GC()
		done := make(chan struct{})
		go func() { defer close(done); work() }()
		var waits []time.Duration
		for working := true; working; {
			pair.deal()
			start := time.Now()
			pair.move()
			waits = append(waits, time.Since(start))
			figures[name+"-heap-MB"] = max(figures[name+"-heap-MB"], heapMB())
			select {
			case <-done:
				working = false
			case <-time.After(2 * time.Millisecond):
			}
		}
		slices.Sort(waits)
		figures[name+"-p50-ms"], figures[name+"-max-ms"] = millis(waits[len(waits)/2]), millis(waits[len(waits)-1])
	}

	during("before", func() { time.Sleep(spell) })
	during("forget", func() {
		ev, start := newEvent(chat.MessageEvent, groupID(1), leaver), time.Now()
		ev.Text = "/forget confirm"
		handle(rig, ev)
		took := time.Since(start)
		time.Sleep(spell)
		b.ReportMetric(millis(took), "answer-ms")
	})
	start := time.Now()
	during("rest", func() {
		for left := true; left; time.Sleep(10 * time.Millisecond) {
			rig.View(func(tx *store.Tx) { left = len(tx.BeingForgotten()) > 0 })
		}
	})
	figures["erased-s"] = (spell + time.Since(start)).Seconds()
	report(b, figures)
}
