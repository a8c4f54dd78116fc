package solver

import (
	"math/bits"
	"sync/atomic"
)

// bounds say that a share lies from low to high.
type bounds struct{ low, high int }

// and returns what b and other say together.
func (b bounds) and(other bounds) bounds {
	return bounds{max(b.low, other.low), min(b.high, other.high)}
}

// leavesOpen reports whether the share may or may not reach need.
func (b bounds) leavesOpen(need int) bool { return b.low < need && need <= b.high }

// An entry is what is proven of one board, in one word so that goroutines can share it
// without a lock. With its bucket, its key gives the board's whole index: no two boards
// are ever taken for each other.
type entry uint64

// Where each field of an entry begins.
const (
	lowField  = 0  // 7 bits
	highField = 7  // 7 bits
	workField = 14 // 6 bits: the logarithm of the nodes that the proof took, never 0
	keyField  = 20 // the rest
)

func newEntry(key uint64, b bounds, nodes uint64) entry {
	return entry(key<<keyField | uint64(bits.Len64(nodes|1)<<workField|b.high<<highField|b.low<<lowField))
}

func (e entry) key() uint64    { return uint64(e >> keyField) }
func (e entry) bounds() bounds { return bounds{int(e >> lowField & 127), int(e >> highField & 127)} }
func (e entry) work() int      { return int(e >> workField & 63) }

// bucketSize entries fill half a cache line.
const bucketSize = 4

// table keeps the bounds that took most work to prove.
type table struct {
	words      []uint64
	bucketBits int
}

func newTable(bytes int64) table {
	bucketBits := max(bits.Len64(uint64(bytes)/(8*bucketSize))-1, indexBits-(64-keyField))
	return table{allocate(bucketSize << bucketBits), bucketBits}
}

// spread scatters neighbouring indexes. It is odd, so multiplying by it loses nothing.
const spread = 0x9e3779b97f4a7c15

// A slot is where a board belongs.
type slot struct {
	bucket *[bucketSize]uint64
	key    uint64
}

func (t *table) slot(index uint64) slot {
	mixed := index * spread & (1<<indexBits - 1)
	keyBits := uint(indexBits-t.bucketBits) & 63
	return slot{(*[bucketSize]uint64)(t.words[mixed>>keyBits*bucketSize:]), mixed & (1<<keyBits - 1)}
}

// find returns the board's entry, or 0.
func (s slot) find() entry {
	for i := range s.bucket {
		if e := entry(atomic.LoadUint64(&s.bucket[i])); e.key() == s.key {
			return e
		}
	}
	return 0
}

// store replaces the board's entry, or else the one that took least work.
func (s slot) store(b bounds, nodes uint64) {
	victim, least := 0, 64
	for i := range s.bucket {
		old := entry(atomic.LoadUint64(&s.bucket[i]))
		if old != 0 && old.key() == s.key {
			victim, b, nodes = i, b.and(old.bounds()), nodes+1<<old.work()/2
			break
		}
		if old.work() < least {
			victim, least = i, old.work()
		}
	}
	atomic.StoreUint64(&s.bucket[victim], uint64(newEntry(s.key, b, nodes)))
}

// busySet holds the boards that some prover is searching. Another prover leaves those
// until last, and so the provers spread over the tree (the ABDADA method). An entry
// that is lost only costs time.
type busySet [1 << busyBits]atomic.Uint64

const busyBits = 14

func (s *busySet) at(c *child) *atomic.Uint64 { return &s[c.index*spread>>(64-busyBits)] }

func (s *busySet) has(c *child) bool { return s != nil && s.at(c).Load() == c.index }

func (s *busySet) add(c *child) { s.at(c).Store(c.index) }

func (s *busySet) remove(c *child) { s.at(c).CompareAndSwap(c.index, 0) }
