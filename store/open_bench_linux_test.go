package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"mancalabot/store/internal/boltfile"
	"mancalabot/store/kv"

	"golang.org/x/sys/unix"
)

// BenchmarkOpen times the checks of a sound file: those on opening, with the file in
// the page cache and out of it, and that of every page.
func BenchmarkOpen(b *testing.B) {
	path := filepath.Join(b.TempDir(), "games.db")
	s := must(open(path))
	writeArchive(b, s, *archiveGames)
	update(b, s, func(tx *Tx) { tx.kv.DeleteBucket("index_versions") })
	succeed(b, s.Close())
	succeed(b, must(open(path)).Close())
	f := must(os.Open(path))
	defer f.Close()

	b.Run("every-page", func(b *testing.B) {
		locked := must(kv.Lock(path))
		defer locked.Close()
		defer reportCPU(b)()
		for b.Loop() {
			succeed(b, locked.Pages.Check(b.Context(), func(g boltfile.Gap) { b.Fatal(g) }))
		}
		b.ReportMetric(float64(locked.Pages.Size())/1e6, "file-MB")
	})
	b.Run("cached", func(b *testing.B) {
		defer reportCPU(b)()
		for b.Loop() {
			succeed(b, must(open(path)).Close())
		}
	})
	b.Run("uncached", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			succeed(b, unix.Fadvise(int(f.Fd()), 0, 0, unix.FADV_DONTNEED))
			b.StartTimer()
			succeed(b, must(open(path)).Close())
		}
	})
}

// reportCPU reports the processor time used until done is called, which other work does not inflate.
func reportCPU(b *testing.B) (done func()) {
	used := func() time.Duration {
		var usage unix.Rusage
		succeed(b, unix.Getrusage(unix.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start := used()
	return func() { b.ReportMetric((used()-start).Seconds()*1000/float64(b.N), "cpu-ms/op") }
}
