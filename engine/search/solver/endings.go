package solver

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"mancalabot/engine"
)

const (
	shareBits     = 5
	sharesPerWord = 64 / shareBits
	// maxEnding is the most counters whose share fits.
	maxEnding = 1<<shareBits - 1
)

// Endings holds the value of every board up to some number of counters. It may be read
// while one goroutine extends it.
type Endings struct {
	game Game
	// layers go by the number of counters. Those up to ready are finished.
	layers [maxEnding + 1][]uint64
	ready  atomic.Int32
}

// EndingsSize returns how many bytes the endings take, up to so many counters.
func EndingsSize(counters int) int64 { return int64(blockStarts[counters+1][0] / sharesPerWord * 8) }

// Cost returns about how many nodes could be searched in the time that the endings take to build, up to so many counters.
func Cost(counters int) uint64 { return blockStarts[counters+1][0] / 3 }

// EndingsWithin returns the most counters whose endings fit in so many bytes.
func EndingsWithin(bytes int64) (counters int) {
	for counters < maxEnding && EndingsSize(counters+1) <= bytes {
		counters++
	}
	return counters
}

// Counters returns the most counters for which every board is known.
func (e *Endings) Counters() int { return int(e.ready.Load()) }

// Gain returns how many more counters than their opponent the mover takes from p on. p
// must have a move, and no more than [Endings.Counters] on the board.
func (e *Endings) Gain(p engine.Position) int {
	index, total := boardOf(p).index()
	return 2*e.share(index, total) - total
}

func (e *Endings) share(index uint64, total int) int {
	index -= blockStarts[total][0]
	return int(e.layers[total][index/sharesPerWord] >> (index % sharesPerWord * shareBits) & maxEnding)
}

// Extend adds the boards of one more counter, on so many goroutines. They call yield
// every fraction of a millisecond.
func (e *Endings) Extend(ctx context.Context, threads int, yield func()) error {
	n := e.Counters() + 1
	e.layers[n] = allocate((blockStarts[n+1][0] - blockStarts[n][0]) / sharesPerWord)
	var group errgroup.Group
	group.SetLimit(threads)
	for own := n / 2; own > 0; own-- {
		group.Go(func() error { return e.fillBlocks(ctx, own, n-own, yield) })
	}
	if err := group.Wait(); err != nil {
		e.layers[n] = nil
		return err
	}
	e.ready.Store(int32(n))
	return nil
}
