package net

import (
	"math"
	"math/rand/v2"

	"mancalabot/engine"
)

// Sample is a position, and what its mover went on to gain, in counters.
type Sample struct {
	inputs [engine.MaxHoles]uint8
	size   uint8
	gain   float32
}

// NewSample reads p as the network does.
func NewSample(p engine.Position, gain float64) Sample {
	s := Sample{size: uint8(2 * p.Columns()), gain: float32(gain)}
	counts, shut := p.Counts(), closedSpots(p)
	for spot := range int(s.size) {
		input := min(counts[spot], maxCount)
		if shut[spot] {
			input = closed
		}
		s.inputs[(spot+int(p.Turn())*p.Columns())%int(s.size)] = input
	}
	return s
}

type units [hidden]float32

// floatNet is a network in floating point. A hole's slope is shared by all its
// counts, so that the rare large ones learn from the common small ones.
type floatNet struct {
	bias   units
	holes  [engine.MaxHoles][inputs]units
	slopes [engine.MaxHoles]units
}

func slopeAt(input uint8) float32 { return float32(input%closed) / 8 }

// Train fits w to the samples by gradient descent. It returns the root of the mean
// squared error, in counters, on a twentieth of them that it leaves out.
func Train(w *Weights, samples []Sample, epochs int, random *rand.Rand) float64 {
	t, size := new(floatNet), int(samples[0].size)
	t.load(w, size, random)
	// The samples of one game are alike, so those left out are whole games.
	heldOut, samples := samples[:len(samples)/20], samples[len(samples)/20:]
	for epoch := range epochs {
		random.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
		rate := float32(6e-4 * math.Pow(0.05, float64(epoch)/float64(max(1, epochs-1))))
		for i := range samples {
			t.learn(&samples[i], rate)
		}
	}
	t.store(w, size)
	var squares float64
	for i := range heldOut {
		estimate, _ := t.predict(&heldOut[i])
		squares += math.Pow(float64(estimate-heldOut[i].gain), 2)
	}
	return math.Sqrt(squares / float64(len(heldOut)))
}

func (t *floatNet) load(w *Weights, size int, random *rand.Rand) {
	fresh := *w == Weights{}
	for unit := range hidden {
		t.bias[unit] = float32(w.Bias[unit]) / Unit
		for hole := range size {
			for input := range inputs {
				t.holes[hole][input][unit] = float32(w.Holes[hole][input][unit]) / Unit
				if fresh {
					// Units that start alike would stay alike.
					t.holes[hole][input][unit] = float32(random.NormFloat64() * 0.05)
				}
			}
		}
	}
}

func (t *floatNet) store(w *Weights, size int) {
	fixed := func(x float32) int16 { return int16(math.Round(float64(x) * Unit)) }
	for unit := range hidden {
		w.Bias[unit] = fixed(t.bias[unit])
		for hole := range size {
			for input := range uint8(inputs) {
				w.Holes[hole][input][unit] = fixed(t.holes[hole][input][unit] + slopeAt(input)*t.slopes[hole][unit])
			}
		}
	}
}

// predict returns the estimate, and its derivative by each hidden unit.
func (t *floatNet) predict(s *Sample) (estimate float32, signs units) {
	sums := t.bias
	for hole, input := range s.inputs[:s.size] {
		w, slopes, x := &t.holes[hole][input], &t.slopes[hole], slopeAt(input)
		for unit := range sums {
			sums[unit] += w[unit] + x*slopes[unit]
		}
	}
	for unit, sum := range sums {
		if sum > 0 {
			signs[unit] = float32(1 - unit/(hidden/2)*2)
			estimate += signs[unit] * sum
		}
	}
	return estimate, signs
}

func (t *floatNet) learn(s *Sample, rate float32) {
	estimate, steps := t.predict(s)
	// Clipping keeps an outlier from outweighing the other samples.
	residual := max(-8, min(s.gain-estimate, 8))
	for unit := range steps {
		steps[unit] *= rate * residual
		t.bias[unit] += steps[unit]
	}
	for hole, input := range s.inputs[:s.size] {
		w, slopes, x := &t.holes[hole][input], &t.slopes[hole], slopeAt(input)
		for unit, step := range steps {
			w[unit] += step
			slopes[unit] += x * step
		}
	}
}
