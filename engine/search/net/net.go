// Package net is the evaluation: for each game, a network of one hidden layer that
// estimates how many more counters the mover will take than their opponent.
//
// A position fills one slot for each hole, in sowing order from the mover's first, and a
// last one for the mover's winnings. Each slot's input picks a row of weights. The rows'
// sum, with negative units set to zero, is weighted by the outputs of the game's stage.
package net

import (
	"embed"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"mancalabot/engine"
)

const (
	// Unit is one counter, in the fixed point of a row and of an estimate.
	Unit = 128
	// OutputUnit is 1 in the fixed point of an output weight.
	OutputUnit = 1 << outputBits
	outputBits = 8

	// rowsPerSlot is how many rows a slot has: one for each count up to maxCount, and one for a closed hole.
	rowsPerSlot = 32
	maxCount    = rowsPerSlot - 2
	// Closed is the input of a closed hole.
	Closed = rowsPerSlot - 1

	// MaxSlots is the most slots of any game.
	MaxSlots = engine.MaxHoles + 1
	// stages is how many sets of output weights there are.
	stages = 16
)

// Stage returns which output weights serve with so many counters on the board.
func Stage(onBoard int) int { return min(onBoard/4, stages-1) }

// Width is the number of hidden units.
const Width = 256

// Weights are a network. A file holds the fields in this order, little-endian.
type Weights struct {
	Width, Slots uint16
	// Rows go by input, then slot, then unit. Slot by slot, the common small counts
	// would all fall in the same few cache sets.
	Rows []int16
	// Outputs go by stage, then unit.
	Outputs []int16
}

// NewWeights returns a network of zeros.
func NewWeights(rules engine.Ruleset, width int) *Weights {
	slots := 2*rules.Start().Columns() + 1
	return &Weights{uint16(width), uint16(slots), make([]int16, rowsPerSlot*slots*width), make([]int16, stages*width)}
}

// Bytes returns the stored form.
func (w *Weights) Bytes() []byte {
	all := slices.Concat([]int16{int16(w.Width), int16(w.Slots)}, w.Rows, w.Outputs)
	data, _ := binary.Append(nil, binary.LittleEndian, all) // only a type of no fixed size fails
	return data
}

// decode reports false, and changes nothing, if the weights are for a network of another shape.
func (w *Weights) decode(data []byte) bool {
	all := make([]int16, 2+len(w.Rows)+len(w.Outputs))
	if n, err := binary.Decode(data, binary.LittleEndian, all); err != nil || n != len(data) || all[0] != int16(w.Width) {
		return false
	}
	copy(w.Outputs, all[2+copy(w.Rows, all[2:]):])
	return true
}

//go:embed weights
var files embed.FS

// FileName returns the name under which a ruleset's own weights are kept.
func FileName(ruleset string) string { return "weights/" + ruleset + ".bin" }

// Load returns the weights of a ruleset or, if it has none, of the nearest that has fewer
// house rules and the same board. A game that has yet to be tuned gets zeros, and false.
func Load(rules engine.Ruleset) (w *Weights, tuned bool) {
	w = NewWeights(rules, Width)
	house, most := rules.HouseRules(), -1
	for subset := range uint(1) << len(house) {
		name := []string{rules.Name()}
		for i, rule := range house {
			if subset>>i&1 != 0 {
				name = append(name, rule)
			}
		}
		data, err := files.ReadFile(FileName(strings.Join(name, "+")))
		if err == nil && bits.OnesCount(subset) > most && w.decode(data) {
			most = bits.OnesCount(subset)
		}
	}
	return w, most >= 0
}

// Read returns the input of each slot in p.
func Read(rules engine.Ruleset, p engine.Position) (inputs [MaxSlots]uint8) {
	counts, closed, holes := p.Counts(), closedSpots(p), 2*p.Columns()
	for spot := range holes {
		input := min(counts[spot], maxCount)
		if closed[spot] {
			input = Closed
		}
		inputs[slotOf(spot, p.Turn(), p.Columns())] = input
	}
	// Elsewhere the winnings change nothing, and positions that differ only in them share a score.
	if rules.EndsOnWinnings() {
		inputs[holes] = uint8(min(p.Won(p.Turn()), maxCount))
	}
	return inputs
}

func slotOf(spot int, turn engine.Side, columns int) int {
	return (spot + int(turn)*columns) % (2 * columns)
}

func closedSpots(p engine.Position) (closed [engine.MaxHoles]bool) {
	for column := range p.Columns() {
		closed[column] = p.Closed(engine.Hole{Side: engine.South, Column: column})
		closed[2*p.Columns()-1-column] = p.Closed(engine.Hole{Side: engine.North, Column: column})
	}
	return closed
}
