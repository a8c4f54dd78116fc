package net

import (
	"sync"

	"mancalabot/engine"
)

// lanes holds half the hidden units, four to a word, so that one addition serves four.
type lanes [hidden / 8]uint64

// halves are the units that add to the estimate, and those that subtract.
type halves [2]lanes

func pack(units *[hidden]int16) (h halves) {
	for i, w := range units {
		// A negative weight borrows from the next lane. The borrow cancels in the sum.
		h[i/(hidden/2)][i/4%len(h[0])] += uint64(int64(w)) << (i % 4 * 16)
	}
	return h
}

// table holds the weights for one side to move, by input and then by spot. The
// other way round, the small counts would all fall in the same few cache sets.
type table [inputs][engine.MaxHoles]halves

type packed struct {
	bias   halves
	tables [2]table
}

var cache sync.Map // engine.Ruleset to *packed

func packedFor(rules engine.Ruleset) *packed {
	if known, ok := cache.Load(rules); ok {
		return known.(*packed)
	}
	w, _ := Load(rules)
	p, columns := &packed{bias: pack(&w.Bias)}, rules.Start().Columns()
	for turn := range p.tables {
		for spot := range 2 * columns {
			for input := range inputs {
				p.tables[turn][input][spot] = pack(&w.Holes[(spot+turn*columns)%(2*columns)][input])
			}
		}
	}
	cache.Store(rules, p)
	return p
}

// Evaluator evaluates the positions of one round.
type Evaluator struct {
	// Both are indexed by the side to move.
	bias   [2]halves
	tables *[2]table
}

const signs = 0x8000_8000_8000_8000

// For returns the evaluator for positions that have the same closed holes as p.
func For(rules engine.Ruleset, p engine.Position) Evaluator {
	net, shut := packedFor(rules), closedSpots(p)
	j := Evaluator{tables: &net.tables}
	for turn := range j.bias {
		for half := range net.bias {
			for word, bias := range net.bias[half] {
				for spot, t := 0, &net.tables[turn]; spot < len(shut); spot++ {
					if shut[spot] {
						bias += t[closed][spot][half][word] - t[0][spot][half][word]
					}
				}
				// With this offset a lane's top bit says that its unit is not negative.
				j.bias[turn][half][word] = bias + signs
			}
		}
	}
	return j
}

func closedSpots(p engine.Position) (shut [engine.MaxHoles]bool) {
	for column := range p.Columns() {
		shut[column] = p.Closed(engine.Hole{Side: engine.South, Column: column})
		shut[2*p.Columns()-1-column] = p.Closed(engine.Hole{Side: engine.North, Column: column})
	}
	return shut
}

// Evaluate returns the mover's expected gain from here on, in Units.
func (j *Evaluator) Evaluate(p engine.Position) int {
	turn, counts := p.Turn()&1, p.Counts()
	t, holes := &j.tables[turn], counts[:2*p.Columns()]
	return t.sum(0, &j.bias[turn][0], holes) - t.sum(1, &j.bias[turn][1], holes)
}

// sum adds up half the units. Four words stay in registers, where eight would not.
func (t *table) sum(half uint, bias *lanes, counts []uint8) int {
	a, b, c, d := bias[0], bias[1], bias[2], bias[3]
	for spot := range min(len(counts), engine.MaxHoles) {
		w := &t[min(uint(counts[spot]), maxCount)][spot][half&1]
		a, b, c, d = a+w[0], b+w[1], c+w[2], d+w[3]
	}
	const even = 0x0000ffff0000ffff
	all := positive(a) + positive(b) + positive(c) + positive(d)
	all = all&even + all>>16&even
	return int(uint32(all + all>>32))
}

// positive takes the offset from each lane, and zeroes those that are negative.
func positive(word uint64) uint64 {
	top := word & signs
	return word & (top - top>>15)
}
