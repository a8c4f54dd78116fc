// Package net is the evaluation: for each game, a network of one hidden layer that
// estimates how many more counters the mover will take than their opponent.
//
// Its inputs are the count of each hole, numbered in sowing order from the mover's
// first. Half of its hidden units add to the estimate, and half subtract.
package net

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"

	"mancalabot/engine"
)

const (
	// Unit is one counter, in the fixed point of an estimate.
	Unit = 128

	hidden = 32
	// A hole's input is its count, up to maxCount, or else closed.
	inputs   = 32
	maxCount = inputs - 2
	closed   = inputs - 1
)

// Weights are a network as it is stored: little-endian, in this order.
type Weights struct {
	Bias  [hidden]int16
	Holes [engine.MaxHoles][inputs][hidden]int16
}

// Bytes returns the stored form.
func (w *Weights) Bytes() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, w) // only a type of no fixed size fails
	// A small board leaves the end unused.
	return bytes.TrimRight(data, "\x00")
}

//go:embed weights
var files embed.FS

// FileName returns the name under which a ruleset's own weights are kept.
func FileName(rules engine.Ruleset) string { return "weights/" + rules.String() + ".bin" }

// Load returns the weights of a ruleset or, if it has none, of the nearest that
// has fewer house rules. A game that has yet to be tuned gets zeros, and false.
func Load(rules engine.Ruleset) (*Weights, bool) {
	var found []byte
	house, most := rules.HouseRules(), -1
	for subset := range uint(1) << len(house) {
		name := []string{rules.Name()}
		for i, rule := range house {
			if subset>>i&1 != 0 {
				name = append(name, rule)
			}
		}
		data, err := files.ReadFile("weights/" + strings.Join(name, "+") + ".bin")
		if err == nil && bits.OnesCount(subset) > most {
			found, most = data, bits.OnesCount(subset)
		}
	}
	w := new(Weights)
	padded := make([]byte, binary.Size(w))
	copy(padded, found)
	if _, err := binary.Decode(padded, binary.LittleEndian, w); err != nil {
		panic(fmt.Errorf("embedded weights: %w", err))
	}
	return w, found != nil
}
