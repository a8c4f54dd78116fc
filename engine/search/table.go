package search

import (
	"math/bits"
	"unsafe"

	"mancalabot/engine"
)

// entry is what is known of a position: its score lies from low to high.
type entry struct {
	key       uint64
	low, high int16
	move      engine.Move
	depth     uint8
	proof     proof
	// search numbers the search that wrote it. To any other it is empty.
	search uint8
}

func newEntry(key uint64, move engine.Move, value, alpha, beta score, depth int, proven proof) entry {
	e := entry{key: key, low: int16(-infinity), high: int16(infinity), move: move, depth: uint8(depth), proof: proven}
	if value > alpha {
		e.low = int16(value)
	}
	if value < beta {
		e.high = int16(value)
	}
	if proven == onThisPath {
		// On another path it is only a guess, and must not stand in for a proof.
		e.proof, e.depth = guessed, min(e.depth, MaxDepth)
	}
	return e
}

// settles returns the entry's score, if that makes a search needless.
func (e *entry) settles(depth int, alpha, beta score, line stretch) (score, proof, bool) {
	proven := e.proof
	// A proof meets no position twice, so it holds unless the moves before bring a stalemate into reach.
	if line.twice || line.length+int(proven) > engine.QuietLimit {
		proven = guessed
	}
	switch low, high := score(e.low), score(e.high); {
	case proven == guessed && int(min(e.depth, MaxDepth)) < depth:
		return 0, 0, false
	case low >= beta || low == high:
		return low, proven, true
	default:
		return high, proven, high <= alpha
	}
}

// A bucket fills half a cache line. Its first entry keeps the costlier of what
// has come to it, and its second the latest.
type bucket [2]entry

type table struct {
	buckets []bucket
	search  uint8
}

func newTable(megabytes int) table {
	fit := max(1, megabytes) << 20 / int(unsafe.Sizeof(bucket{}))
	return table{buckets: make([]bucket, 1<<(bits.Len(uint(fit))-1))}
}

// forget empties the table, mostly without touching it.
func (t *table) forget() {
	if t.search++; t.search == 0 {
		clear(t.buckets)
		t.search++
	}
}

func (t *table) bucket(key uint64) *bucket { return &t.buckets[key>>32&uint64(len(t.buckets)-1)] }

func (t *table) find(key uint64) *entry {
	b := t.bucket(key)
	for i := range b {
		if b[i].key == key && b[i].search == t.search {
			return &b[i]
		}
	}
	return nil
}

func (t *table) keep(e entry) {
	e.search = t.search
	old := t.find(e.key)
	switch b := t.bucket(e.key); {
	case old == nil && (b[0].search != t.search || b[0].depth <= e.depth):
		b[0], b[1] = e, b[0]
	case old == nil:
		b[1] = e
	case old.proof == guessed:
		*old = e
	case e.proof != guessed:
		if e.low <= old.low {
			e.move = old.move
		}
		e.low, e.high, e.proof = max(e.low, old.low), min(e.high, old.high), max(e.proof, old.proof)
		*old = e
	}
}
