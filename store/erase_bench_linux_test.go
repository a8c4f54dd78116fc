package store

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sys/unix"

	"mancalabot/engine/match"
)

// BenchmarkErase times each part of forgetting somebody who has played one game in 20 of a large file,
// whose indexes have just been rebuilt and so have left many pages free.
func BenchmarkErase(b *testing.B) {
	for b.Loop() {
		path := filepath.Join(b.TempDir(), "games.db")
		s := must(Open(path))
		writeArchive(b, s, *archiveGames)
		seatInArchive(b, s, *archiveGames/20)
		update(b, s, func(tx *Tx) { tx.deleteBucket(indexVersions) })
		succeed(b, s.Close())
		s = must(Open(path))
		b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "file-MB")
		b.ReportMetric(float64(s.db.Stats().FreePageN), "free-pages")

		measureCommits(b, s, "probe", func() {
			for range 100 {
				succeed(b, s.Probe())
			}
		})
		measureCommits(b, s, "games", func() {
			update(b, s, func(tx *Tx) { tx.BeginForgetting(zeynep) })
			for more := true; more; {
				start := time.Now()
				update(b, s, func(tx *Tx) { more = tx.ContinueForgetting(zeynep) })
				time.Sleep(time.Since(start) / 4) // as the bot does
			}
		})
		measureCommits(b, s, "sweep", func() { succeed(b, s.Sweep(b.Context())) })
		measureCommits(b, s, "again", func() {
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
				tx.Save(g)
			}
		})
	}
}

// measureCommits reports how long work takes, and its processor time from one commit to the next,
// without the syncs. That is no less than the writer's share.
func measureCommits(b *testing.B, s *Store, name string, work func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	used := func() time.Duration {
		var t unix.Timespec
		succeed(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t))
		return time.Duration(t.Nano())
	}
	var holds []time.Duration
	start, last := time.Now(), used()
	s.db.NoSync = true
	s.commitTx = func(tx *bolt.Tx) error {
		err := tx.Commit()
		holds = append(holds, used()-last)
		err = errors.Join(err, s.db.Sync(), s.db.Sync())
		last = used()
		return err
	}
	work()
	b.ReportMetric(time.Since(start).Seconds(), name+"-s")
	slices.Sort(holds)
	for figure, hold := range map[string]time.Duration{"p50": holds[len(holds)/2], "p99": holds[len(holds)*99/100], "max": holds[len(holds)-1]} {
		b.ReportMetric(hold.Seconds()*1000, name+"-"+figure+"-cpu-ms")
	}
}
