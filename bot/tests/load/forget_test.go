//go:build unix

package load

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"mancalabot/bot"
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
	room := &coreRoom{b: b, id: groupID(0), boards: make(chan shown, 1)}
	room.people[0], room.people[1] = person(0), person(1)
	core, st := open(b, newArchive(b, 0), sender(func(in chat.ID, m shown) {
		if in == room.id {
			room.boards <- m
		}
	}), bot.Options{})
	room.core = core
	leaver, random := person(2), rand.New(rand.NewPCG(2, 2))
	for first := 0; first < games; first += 1000 {
		check(b, st.Update(func(tx *store.Tx) error {
			for n := first; n < first+1000; n++ {
				g := pastGame(n, false, random)
				g.Seats[0].Player = leaver
				tx.AddGame(g)
			}
			return nil
		}))
	}
	serve(b, core)
	pair := &table{b: b, room: room, rules: rulesets()[0], random: random}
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
		handle(b, core, ev)
		took := time.Since(start)
		time.Sleep(spell)
		b.ReportMetric(millis(took), "answer-ms")
	})
	start := time.Now()
	during("rest", func() {
		for left := true; left; time.Sleep(10 * time.Millisecond) {
			check(b, st.View(func(tx *store.Tx) error { left = len(tx.BeingForgotten()) > 0; return nil }))
		}
	})
	figures["erased-s"] = (spell + time.Since(start)).Seconds()
	report(b, figures)
}
