package store

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// BenchmarkErase times each part of forgetting somebody who has played one game in 20 of a large file,
// whose indexes have just been rebuilt and so have left many pages free.
func BenchmarkErase(b *testing.B) {
	for b.Loop() {
		path := filepath.Join(b.TempDir(), "games.db")
		s := must(open(path))
		writeArchive(b, s, *archiveGames)
		seatInArchive(b, s, *archiveGames/20)
		update(b, s, func(tx *Tx) { tx.kv.DeleteBucket("index_versions") })
		succeed(b, s.Close())
		m := &holdMeter{b: b}
		s = must(Open(b.Context(), path, schema, kv.Options{OnHold: m.hold}))
		b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "file-MB")

		m.measure("probe", func() {
			for range 100 {
				succeed(b, s.Probe())
			}
		})
		m.measure("games", func() {
			update(b, s, func(tx *Tx) { tx.BeginForgetting(zeynep) })
			for more := true; more; {
				start := time.Now()
				update(b, s, func(tx *Tx) { more = tx.ContinueForgetting(zeynep) })
				time.Sleep(time.Since(start) / 4) // as the bot does
			}
		})
		m.measure("sweep", func() { succeed(b, s.Sweep(b.Context())) })
		m.measure("again", func() {
			update(b, s, func(tx *Tx) { tx.BeginForgetting(zeynep) })
			succeed(b, s.Sweep(b.Context()))
		})
		succeed(b, s.Close())
		if files := tracesOf(zeynep, path); files != nil {
			b.Errorf("still in %v", files)
		}
	}
}

// seatInArchive gives Zeynep a seat in so many ended games, spread over the file.
func seatInArchive(b *testing.B, s *Store, count int) {
	order := rand.New(rand.NewPCG(2, 2)).Perm(*archiveGames)
	order = slices.DeleteFunc(order, func(n int) bool { return n%20 == 0 })[:count]
	slices.Sort(order)
	for batch := range slices.Chunk(order, 500) {
		update(b, s, func(tx *Tx) {
			for _, n := range batch {
				g, _ := tx.Game(match.ID(n + 1))
				g.Seats[0].Player = zeynep
				tx.SaveGame(g)
			}
		})
	}
}

// holdMeter notes the processor time of each hold of the writer.
type holdMeter struct {
	b     *testing.B
	holds []time.Duration
}

func (m *holdMeter) hold() (release func()) {
	runtime.LockOSThread()
	used := func() time.Duration {
		var t unix.Timespec
		succeed(m.b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t))
		return time.Duration(t.Nano())
	}
	start := used()
	return func() {
		m.holds = append(m.holds, used()-start)
		runtime.UnlockOSThread()
	}
}

// measure reports how long work takes, and its holds.
func (m *holdMeter) measure(name string, work func()) {
	m.holds = nil
	start := time.Now()
	work()
	b, holds := m.b, m.holds
	b.ReportMetric(time.Since(start).Seconds(), name+"-s")
	slices.Sort(holds)
	for figure, hold := range map[string]time.Duration{"p50": holds[len(holds)/2], "p99": holds[len(holds)*99/100], "max": holds[len(holds)-1]} {
		b.ReportMetric(hold.Seconds()*1000, name+"-"+figure+"-cpu-ms")
	}
}
