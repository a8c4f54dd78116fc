package main

import (
	"log/slog"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// How the bot's memory is shared out. BenchmarkMemory, in bot/tests/endtoend, checks the sum.
const (
	defaultMemory = 256_000_000
	// outsideRuntime is what the runtime's limit does not cover: the program's own pages, and
	// what is allocated while the collector catches up.
	outsideRuntime = 36_000_000
	// besideTables is for the catalogue, the searchers, the pictures and files in hand, and
	// enough garbage that the collector seldom runs. Only the tables can shrink.
	besideTables = 94_000_000
	// gcPercent is high since the games are in the mapped file. That leaves the heap so small
	// that the collector would otherwise run every hundred moves. bot/tests/load repeats it.
	gcPercent = 400
)

// memoryLimit is the most that the bot should hold in memory, apart from the database's map.
type memoryLimit struct {
	bytes int64
	from  limitSource
}

type limitSource string

const (
	fromDefault   limitSource = "default"
	fromContainer limitSource = "container"
	fromVariable  limitSource = "GOMEMLIMIT"
)

func findMemoryLimit() memoryLimit {
	container, _ := memlimit.FromCgroup() // it fails where there is no limit to read, and is then 0
	return smallestLimit(container, debug.SetMemoryLimit(-1))
}

// smallestLimit chooses among the default, the container's limit unless that is 0, and the runtime's.
func smallestLimit(container uint64, runtime int64) memoryLimit {
	m := memoryLimit{defaultMemory, fromDefault}
	if container > 0 && container < defaultMemory {
		m = memoryLimit{int64(container), fromContainer}
	}
	if runtime < m.bytes {
		m = memoryLimit{runtime, fromVariable}
	}
	return m
}

// forRuntime never lowers a limit that is too small already, which would only keep the collector running.
func (m memoryLimit) forRuntime() int64 {
	return max(m.bytes-outsideRuntime, min(m.bytes, besideTables))
}

func (m memoryLimit) forTables() int { return int(max(0, m.bytes-outsideRuntime-besideTables)) }

// apply sets the collector, until restore is called.
func (m memoryLimit) apply() (restore func()) {
	refuseHugePages()
	limit, percent := debug.SetMemoryLimit(m.forRuntime()), debug.SetGCPercent(gcPercent)
	return func() {
		debug.SetMemoryLimit(limit)
		debug.SetGCPercent(percent)
	}
}

func (m memoryLimit) report(log *slog.Logger) {
	const needed = outsideRuntime + besideTables
	log = log.With("limit", humanize.Bytes(uint64(m.bytes)), "from", m.from)
	if m.bytes < needed {
		log.Warn("the memory limit is too small for a busy bot; raise it", "needed", humanize.Bytes(needed))
		return
	}
	log.Info("memory is limited", "for_tables", humanize.Bytes(uint64(m.forTables())))
}
