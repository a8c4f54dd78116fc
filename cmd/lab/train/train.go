// Package train fits an evaluation to scored positions, by gradient descent.
package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/viterin/vek/vek32"

	"mancalabot/engine"
	"mancalabot/engine/search/net"
)

// Sample is a position, and what its mover went on to gain, in counters.
type Sample struct {
	inputs [net.MaxSlots]uint8
	stage  uint8
	gain   float32
}

// NewSample reads p as the network does.
func NewSample(rules engine.Ruleset, p engine.Position, gain float64) Sample {
	return Sample{net.Read(rules, p), uint8(net.Stage(p.OnBoard())), float32(gain)}
}

// Large counts are rare, and would learn little alone. So each slot has one more row for
// each of these thresholds, which is shared by all the counts that reach it.
var thresholds = [...]uint8{7, 10, 14, 19}

func reaches(input, threshold uint8) bool { return input >= threshold && input != net.Closed }

// Network is a network in floating point. It serves one goroutine at a time.
type Network struct {
	width, slots int
	// rows go by input, and shared by threshold; then both by slot.
	rows, shared [][]float32
	bias         []float32
	outputs      [][]float32

	// What the last prediction used and found.
	active       [][]float32
	units, steps []float32
}

// New starts from w or, if that is all zeros, from small random weights.
func New(w *net.Weights, random *rand.Rand) *Network {
	width, slots := int(w.Width), int(w.Slots)
	fresh := !slices.ContainsFunc(w.Outputs, func(weight int16) bool { return weight != 0 })
	floats := func(fixed []int16, unit float32, spread float64) [][]float32 {
		all := make([]float32, len(fixed))
		for i, weight := range fixed {
			if all[i] = float32(weight) / unit; fresh {
				all[i] = float32(random.NormFloat64() * spread) // units that start alike would stay alike
			}
		}
		return slices.Collect(slices.Chunk(all, width))
	}
	n := &Network{
		width: width, slots: slots,
		rows:    floats(w.Rows, net.Unit, 0.05),
		shared:  floats(make([]int16, len(thresholds)*slots*width), 1, 0),
		outputs: floats(w.Outputs, net.OutputUnit, 0),
		bias:    make([]float32, width), units: make([]float32, width), steps: make([]float32, width),
	}
	if fresh {
		for _, outputs := range n.outputs {
			for unit := range outputs {
				outputs[unit] = float32(1-unit%2*2) * 0.3
			}
		}
	}
	return n
}

// Weights returns the network in fixed point.
func (n *Network) Weights() *net.Weights {
	w := &net.Weights{Width: uint16(n.width), Slots: uint16(n.slots)}
	for i, row := range n.rows {
		input, slot, sum := uint8(i/n.slots), i%n.slots, slices.Clone(row)
		for t, threshold := range thresholds {
			if reaches(input, threshold) {
				vek32.Add_Inplace(sum, n.shared[t*n.slots+slot])
			}
		}
		if slot == n.slots-1 {
			vek32.Add_Inplace(sum, n.bias)
		}
		w.Rows = appendFixed(w.Rows, sum, net.Unit)
	}
	for _, outputs := range n.outputs {
		w.Outputs = appendFixed(w.Outputs, outputs, net.OutputUnit)
	}
	return w
}

func appendFixed(fixed []int16, floats []float32, unit float64) []int16 {
	for _, x := range floats {
		fixed = append(fixed, int16(math.Round(float64(x)*unit)))
	}
	return fixed
}

// Miss returns the root of the mean squared error on the samples, in counters.
func (n *Network) Miss(samples []Sample) float64 {
	var squares float64
	for i := range samples {
		miss := float64(n.predict(&samples[i]) - samples[i].gain)
		squares += miss * miss
	}
	return math.Sqrt(squares / float64(len(samples)))
}

// Learn takes so many steps, each on a sample drawn at random.
func (n *Network) Learn(samples []Sample, steps int, rate float64, random *rand.Rand) {
	// Fetching a batch at once overlaps the waits for memory.
	var batch [64]Sample
	for range steps / len(batch) {
		for i := range batch {
			batch[i] = samples[random.IntN(len(samples))]
		}
		for i := range batch {
			n.step(&batch[i], float32(rate))
		}
	}
}

func (n *Network) predict(s *Sample) float32 {
	n.active = append(n.active[:0], n.bias)
	for slot, input := range s.inputs[:n.slots] {
		n.active = append(n.active, n.rows[int(input)*n.slots+slot])
		for t := 0; t < len(thresholds) && reaches(input, thresholds[t]); t++ {
			n.active = append(n.active, n.shared[t*n.slots+slot])
		}
	}
	copy(n.units, n.bias)
	for _, row := range n.active[1:] {
		vek32.Add_Inplace(n.units, row)
	}
	vek32.MaximumNumber_Inplace(n.units, 0)
	return vek32.Dot(n.units, n.outputs[s.stage])
}

const (
	// maxResidual keeps an outlier from outweighing the other samples.
	maxResidual = 4
	// outputRate slows the output weights, whose inputs are many and large.
	outputRate = 0.1
)

func (n *Network) step(s *Sample, rate float32) {
	push, outputs := rate*max(-maxResidual, min(s.gain-n.predict(s), maxResidual)), n.outputs[s.stage]

	// Scaling up and capping gives 1 for a unit that is on, and 0 for one that is off.
	vek32.MulNumber_Into(n.steps, n.units, 1e9)
	vek32.MinimumNumber_Inplace(n.steps, 1)
	vek32.Mul_Inplace(n.steps, outputs)
	vek32.MulNumber_Inplace(n.steps, push)
	for _, row := range n.active {
		vek32.Add_Inplace(row, n.steps)
	}
	vek32.MulNumber_Inplace(n.units, push*outputRate)
	vek32.Add_Inplace(outputs, n.units)
}
