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
	// generation numbers the search that wrote the entry. Other searches ignore it.
	generation uint8
}

func newEntry(key uint64, move engine.Move, value, alpha, beta score, depth int, certainty proof) entry {
	e := entry{key: key, low: int16(-infinity), high: int16(infinity), move: move, depth: uint8(depth), proof: certainty}
	if value > alpha {
		e.low = int16(value)
	}
	if value < beta {
		e.high = int16(value)
	}
	if certainty == pathDependent {
		// On another path the score is unproven, and must not be taken for a proof.
		e.proof, e.depth = unproven, min(e.depth, MaxDepth)
	}
	return e
}

// cutoff returns the entry's score, if that makes a search needless.
func (e *entry) cutoff(depth int, alpha, beta score, line quietRun) (score, proof, bool) {
	certainty := e.proof
	// A proof repeats no position, so it holds unless the earlier moves would make one of
	// its lines a stalemate.
	if line.nearLimit || line.length+int(certainty) > engine.QuietLimit {
		certainty = unproven
	}
	switch low, high := score(e.low), score(e.high); {
	case certainty == unproven && int(min(e.depth, MaxDepth)) < depth:
		return 0, 0, false
	case low >= beta || low == high:
		return low, certainty, true
	default:
		return high, certainty, high <= alpha
	}
}

// A bucket fills half a cache line. Its first entry keeps the deepest result, and its
// second the latest.
type bucket [2]entry

// transpositionTable remembers the positions of one search.
type transpositionTable struct {
	buckets    []bucket
	generation uint8
}

func newTranspositionTable(megabytes int) transpositionTable {
	fit := max(1, megabytes) << 20 / int(unsafe.Sizeof(bucket{}))
	return transpositionTable{buckets: make([]bucket, 1<<(bits.Len(uint(fit))-1))}
}

// reset empties the table by starting a new generation. It clears the memory only when
// that number wraps.
func (t *transpositionTable) reset() {
	if t.generation++; t.generation == 0 {
		clear(t.buckets)
		t.generation++
	}
}

func (t *transpositionTable) bucket(key uint64) *bucket {
	return &t.buckets[key>>32&uint64(len(t.buckets)-1)]
}

func (t *transpositionTable) find(key uint64) *entry {
	b := t.bucket(key)
	for i := range b {
		if b[i].key == key && b[i].generation == t.generation {
			return &b[i]
		}
	}
	return nil
}

func (t *transpositionTable) store(e entry) {
	e.generation = t.generation
	old := t.find(e.key)
	switch b := t.bucket(e.key); {
	case old == nil && (b[0].generation != t.generation || b[0].depth <= e.depth):
		b[0], b[1] = e, b[0]
	case old == nil:
		b[1] = e
	case old.proof == unproven:
		*old = e
	case e.proof != unproven:
		if e.low <= old.low {
			e.move = old.move
		}
		e.low, e.high, e.proof = max(e.low, old.low), min(e.high, old.high), max(e.proof, old.proof)
		*old = e
	}
}
