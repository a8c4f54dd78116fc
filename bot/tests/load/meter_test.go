//go:build unix

package load

import (
	"runtime"
	"syscall"
	"testing"
	"time"
)

// meter adds up the cost of work that is done in spells. Two things to be
// compared take turns, so that a noisy moment falls on both.
type meter struct {
	ops       int
	wall, cpu time.Duration
}

func (m *meter) measure(ops int, work func()) {
	wall, cpu := time.Now(), cpuTime()
	work()
	m.ops += ops
	m.wall += time.Since(wall)
	m.cpu += cpuTime() - cpu
}

func (m *meter) rate() float64       { return float64(m.ops) / m.wall.Seconds() }
func (m *meter) wallMicros() float64 { return 1e6 / m.rate() }
func (m *meter) cpuMicros() float64  { return 1e6 * m.cpu.Seconds() / float64(m.ops) }

// cpuTime is that of the whole process, the players and any fake included.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // only a bad argument fails
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// heapMB is the heap in use at this moment, garbage included.
func heapMB() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapInuse) / 1e6
}

func millis(d time.Duration) float64 { return 1e3 * d.Seconds() }

// report gives a benchmark's own figures in place of the time for one iteration.
func report(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}
