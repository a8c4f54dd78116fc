//go:build linux

package load

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"mancalabot/bot"
	"mancalabot/bot/bottest"
	"mancalabot/bot/chat"
)

// cost is the processor time of one event.
type cost struct {
	input
	// writer is the longest hold of the store's writer, and handling is all of Handle.
	// total adds the slow work and the boards that followed.
	writer, handling, total time.Duration
}

// BenchmarkCommands reports the costliest events of each command: what its options suggest, the buttons
// that answer that, and nonsense of the greatest length. With -v it names them.
func BenchmarkCommands(b *testing.B) {
	for _, history := range []int{usualHistory, 10 * usualHistory} {
		b.Run(fmt.Sprint(history), func(b *testing.B) {
			a := newHeavyArchive(b, history)
			for _, c := range bot.Commands() {
				b.Run(c.Name, func(b *testing.B) {
					var w worst
					for b.Loop() {
						w = findWorst(b, a, c, history)
					}
					b.Logf("writer: %v; nonsense: %v; handling: %v; total: %v", w.writer.input, w.nonsense.input, w.handling.input, w.total.input)
					report(b, map[string]float64{
						"events": float64(w.events), "writer-ms": millis(w.writer.writer), "nonsense-ms": millis(w.nonsense.handling),
						"handling-ms": millis(w.handling.handling), "total-ms": millis(w.total.total),
					})
				})
			}
		})
	}
}

// worst holds the costliest event by each measure.
type worst struct {
	writer, handling, total cost
	// nonsense is the longest handling of what should be refused.
	nonsense cost
	events   int
}

// measure runs an event up to three times while it seems to be the worst, and counts the least of each measure.
func (w *worst) measure(run func() cost) {
	c := run()
	for try := 1; try < 3 && (c.writer > w.writer.writer || c.handling > w.handling.handling); try++ {
		again := run()
		c.writer, c.handling, c.total = min(c.writer, again.writer), min(c.handling, again.handling), min(c.total, again.total)
	}
	w.events++
	if c.writer > w.writer.writer {
		w.writer = c
	}
	if c.handling > w.handling.handling {
		w.handling = c
	}
	if c.total > w.total.total {
		w.total = c
	}
}

func findWorst(b *testing.B, a archive, c chat.Command, history int) (w worst) {
	dir, err := os.MkdirTemp("/dev/shm", "load") //nolint:usetesting // a folder in memory leaves out the syncs
	bottest.Must(b, err)
	defer os.RemoveAll(dir)
	t := newTrial(b, filepath.Join(dir, "copy.db"))
	defer t.Stop()
	t.reset(a)
	for _, in := range nonsense(c) {
		w.measure(func() cost { return t.send(in) })
	}
	w.nonsense = w.handling
	// A request may end her games, so each starts from the archive.
	afresh := func(run func() cost) {
		w.measure(func() cost {
			t.reset(a)
			return run()
		})
	}
	pressed := map[string]bool{}
	for _, in := range requests(c, history) {
		var offered []pressable
		afresh(func() cost { defer func() { offered = t.offered }(); return t.send(in) })
		for i, button := range offered {
			verb, _, _ := strings.Cut(button.Data, ":")
			if kind := verb + strings.TrimRight(button.Label, "0123456789"); !pressed[kind] {
				pressed[kind] = true
				afresh(func() cost {
					t.send(in)
					press := in
					press.button = &t.offered[min(i, len(t.offered)-1)]
					return t.send(press)
				})
			}
		}
	}
	return w
}

// trial is a core whose work is done only when an event is sent.
type trial struct {
	*bottest.Rig
	held  time.Duration
	mu    sync.Mutex
	asked chat.ID
	// offered are the buttons of the first answer to the latest event.
	offered []pressable
}

func newTrial(b *testing.B, path string) *trial {
	t := &trial{Rig: newRig(b)}
	t.Path, t.StoreOptions.OnHold, t.Options.Senders[chat.Telegram] = path, t.hold, sender(t.show)
	return t
}

// reset starts a new bot on a copy of an archive.
func (t *trial) reset(a archive) {
	t.Stop()
	a.copyTo(t.Rig)
	t.Start()
}

func (t *trial) hold() (release func()) {
	runtime.LockOSThread()
	start := threadTime()
	return func() {
		defer runtime.UnlockOSThread()
		t.mu.Lock()
		defer t.mu.Unlock()
		t.held = max(t.held, threadTime()-start)
	}
}

func (t *trial) show(in chat.ID, m shown) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if in == t.asked && t.offered == nil {
		for _, button := range slices.Concat(m.Buttons...) {
			t.offered = append(t.offered, pressable{button, m.id})
		}
	}
}

func (t *trial) send(in input) cost {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	ev := in.event()
	t.held, t.asked, t.offered = 0, ev.Chat, nil
	start, startOfAll := threadTime(), cpuTime()
	t.Handle(ev)
	c := cost{input: in, handling: threadTime() - start}
	if t.Bot.Stats().Failures > 0 {
		t.T.Fatalf("%v failed", in)
	}
	t.Settle()
	c.writer, c.total = t.held, cpuTime()-startOfAll
	return c
}

// threadTime is the processor time of the calling thread, which does not count waiting for the disk.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // only a bad argument fails
	return time.Duration(now.Nano())
}

// BenchmarkFlood times another pair's moves, from press to board, while the heavy user sends
// a command's costliest event at the command limit, and for as long just before.
func BenchmarkFlood(b *testing.B) {
	const history, spell = 10 * usualHistory, 5 * time.Second
	a := newHeavyArchive(b, history)
	for _, c := range bot.Commands() {
		b.Run(c.Name, func(b *testing.B) {
			in := findWorst(b, a, c, history).total.input
			rig := newRig(b)
			a.copyTo(rig)
			pair := &table{b: b, room: serveRooms(rig, 1)[groupID(0)], rules: rulesets()[0], random: rand.New(rand.NewPCG(2, 2))}
			var quiet, flooded []time.Duration
			for b.Loop() {
				quiet = timeMoves(pair, spell)
				var senders sync.WaitGroup
				if in.button != nil {
					handle(rig, input{text: in.text, private: in.private, mention: in.mention}.event())
				}
				for range spell * commandLimit / time.Minute {
					senders.Go(func() { rig.Handle(in.event()) })
					flooded = append(flooded, timeMoves(pair, time.Minute/commandLimit)...)
				}
				senders.Wait()
			}
			b.Log(in)
			report(b, map[string]float64{"quiet-p99-ms": p99(quiet), "p99-ms": p99(flooded), "ratio": p99(flooded) / p99(quiet)})
		})
	}
}

func timeMoves(pair *table, spell time.Duration) (waits []time.Duration) {
	for end := time.Now().Add(spell); time.Now().Before(end); time.Sleep(2 * time.Millisecond) {
		pair.deal()
		start := time.Now()
		pair.move()
		waits = append(waits, time.Since(start))
	}
	return waits
}
