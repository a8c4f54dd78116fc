//go:build unix

package load

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
	"time"

	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// BenchmarkGrowth sets a small archive against a large one.
func BenchmarkGrowth(b *testing.B) {
	small, large := startVeteran(b, smallArchive), startVeteran(b, largeArchive)
	compare := func(ops int, op func(*veteran, *testing.B, *meter)) func(*testing.B) {
		return func(b *testing.B) {
			var before, after meter
			for b.Loop() {
				for range ops {
					op(small, b, &before)
					op(large, b, &after)
				}
			}
			report(b, map[string]float64{
				"small-µs":   before.wallMicros(),
				"large-µs":   after.wallMicros(),
				"growth":     after.wallMicros() / before.wallMicros(),
				"cpu-growth": after.cpuMicros() / before.cpuMicros(),
			})
		}
	}
	// The first read of a page costs a fault, and perhaps the disk. A small file soon has none left.
	b.Run("games-cold", compare(10_000, (*veteran).listGames))
	for range 2 * len(large.running) {
		large.listGames(b, &meter{})
	}
	b.Run("games", compare(10_000, (*veteran).listGames))
	b.Run("move", compare(2000, (*veteran).move))
	b.Run("footprint", func(b *testing.B) {
		var heap float64
		for b.Loop() {
			large.move(b, &meter{})
			large.listGames(b, &meter{})
			heap = max(heap, heapMB())
		}
		file, err := os.Stat(large.Path)
		bottest.Must(b, err)
		report(b, map[string]float64{
			"small-start-ms": millis(small.startUp),
			"large-start-ms": millis(large.startUp),
			"peak-heap-MB":   heap,
			"large-file-MB":  float64(file.Size()) / 1e6,
		})
	})
}

// veteran is a bot with an archive. It works only when told to, so an event
// can be timed with all that follows from it.
type veteran struct {
	archive
	random *rand.Rand
	now    time.Time
	// last is the latest message that went out.
	last shown
	// startUp is the time from opening the file to the first reply.
	startUp time.Duration
}

func startVeteran(b *testing.B, games int) *veteran {
	v := &veteran{archive: newArchive(b, games), random: rand.New(rand.NewPCG(6, 6)), now: present}
	v.Options.Senders[chat.Telegram], v.Options.Now = sender(func(_ chat.ID, m shown) { v.last = m }), func() time.Time { return v.now }
	runtime.GC()
	start := time.Now()
	v.Start()
	v.listGames(b, &meter{})
	v.startUp = time.Since(start)
	return v
}

// pick returns a running game at random. One that has ended is replaced.
func (v *veteran) pick() (g store.Game) {
	id := &v.running[v.random.IntN(len(v.running))]
	v.View(func(tx *store.Tx) { g, _ = tx.Game(*id) })
	if g.Stage != match.Playing {
		next := pastGame(int(*id), true, v.random)
		next.Seats, next.Boards = g.Seats, []store.Board{{Chat: g.Boards[0].Chat, Message: chat.MessageID(newNumber())}}
		v.Update(func(tx *store.Tx) { g = tx.AddGame(next) })
		*id = g.ID
	}
	return g
}

// move is the dearest kind: the opponent is away, so a new board calls them and
// the old one is deleted.
func (v *veteran) move(b *testing.B, m *meter) {
	// All the moves together take under a day, so no reminder falls due.
	v.now = v.now.Add(20 * time.Second)
	g := v.pick()
	ev := newEvent(chat.PressEvent, g.Boards[0].Chat, g.Seats[g.Awaited()].Player)
	ev.Message, ev.Data = g.Boards[0].Message, fmt.Sprintf("m:%d:%d:%v", g.ID, g.Rev, randomHole(g.Game, v.random))
	if v.serve(m, ev); v.last.id == "" {
		b.Fatalf("no board came for %s", ev.Data)
	}
}

func (v *veteran) listGames(b *testing.B, m *meter) {
	g := v.pick()
	ev := newEvent(chat.MessageEvent, g.Boards[0].Chat, g.Seats[0].Player)
	ev.Text = "/games"
	if v.serve(m, ev); len(v.last.Buttons) == 0 {
		b.Fatalf("/games gave no list, but %q", v.last.Text)
	}
}

func (v *veteran) serve(m *meter, ev chat.Event) {
	v.last = shown{}
	m.measure(1, func() {
		handle(v.Rig, ev)
		v.Settle()
	})
}
