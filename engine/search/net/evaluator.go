package net

import (
	"sync"

	"mancalabot/engine"
)

// network is Weights made ready for use. A word holds four units, so that one addition
// serves four.
type network struct {
	rows    []uint64
	outputs []int16
	// words is the length of a row.
	words, slots uint32
}

func pack(w *Weights) *network {
	n := &network{make([]uint64, len(w.Rows)/4), w.Outputs, uint32(w.Width / 4), uint32(w.Slots)}
	for i, weight := range w.Rows {
		// A negative weight borrows from the next unit. The borrow cancels in the sum.
		n.rows[i/4] += uint64(int64(weight)) << (i % 4 * 16)
	}
	return n
}

var networks sync.Map // engine.Ruleset to *network

// Use puts w in the place of the embedded weights, for the rest of the process. It is for training.
func Use(rules engine.Ruleset, w *Weights) { networks.Store(rules, pack(w)) }

func networkFor(rules engine.Ruleset) *network {
	if known, ok := networks.Load(rules); ok {
		return known.(*network)
	}
	w, _ := Load(rules)
	Use(rules, w)
	return networkFor(rules)
}

// Evaluator evaluates the positions of one round.
type Evaluator struct {
	*network
	// first is, by the side to move and by spot, where the hole's row begins if it is empty.
	first [2][engine.MaxHoles]uint32
	// perCounter and perWon are how far one more counter moves that, in a hole and in the mover's winnings.
	perCounter, perWon uint32
}

// For returns the evaluator for positions that have the same closed holes as p.
func For(rules engine.Ruleset, p engine.Position) Evaluator {
	e := Evaluator{network: networkFor(rules)}
	e.perCounter = e.slots * e.words
	if rules.EndsOnWinnings() {
		e.perWon = e.perCounter
	}
	closed := closedSpots(p)
	for turn := range e.first {
		for spot := range 2 * p.Columns() {
			e.first[turn][spot] = uint32(slotOf(spot, engine.Side(turn), p.Columns())) * e.words
			if closed[spot] {
				e.first[turn][spot] += Closed * e.perCounter
			}
		}
	}
	return e
}

// Evaluate returns the mover's expected gain from here on, in Units.
func (e *Evaluator) Evaluate(p engine.Position) int {
	var starts [MaxSlots]uint32
	counts, first, holes := p.Counts(), &e.first[p.Turn()&1], min(e.slots-1, engine.MaxHoles)
	for spot := range holes {
		starts[spot] = first[spot] + min(uint32(counts[spot]), maxCount)*e.perCounter
	}
	starts[holes] = holes*e.words + uint32(min(p.Won(p.Turn()), maxCount))*e.perWon
	return e.estimate(starts[:holes+1], p.OnBoard())
}

// EvaluateRows is Evaluate for a game whose winnings do not matter, on a board of six
// columns. A row has a byte for each hole, the first to be sown lowest.
func (e *Evaluator) EvaluateRows(mover, opponent uint64, onBoard int) int {
	const columns = 6
	var starts [2*columns + 1]uint32
	for i := range uint32(columns) {
		starts[i] = i*e.words + min(uint32(uint8(mover)), maxCount)*e.perCounter
		starts[columns+i] = (columns+i)*e.words + min(uint32(uint8(opponent)), maxCount)*e.perCounter
		mover, opponent = mover>>8, opponent>>8
	}
	starts[2*columns] = 2 * columns * e.words
	return e.estimate(starts[:], onBoard)
}

func (n *network) estimate(starts []uint32, onBoard int) int {
	width := 4 * int(n.words)
	return int(forward(n.rows, starts, n.outputs[Stage(onBoard)*width:][:width]) >> outputBits)
}
