//go:build !race

package net

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

// positions plays at random, through several rounds where there are any.
func positions(rules engine.Ruleset, n int) (all []engine.Position) {
	random := rand.New(rand.NewPCG(1, 2))
	for p := rules.Start(); len(all) < n; {
		moves := slices.Collect(rules.Moves(p).All())
		if len(moves) == 0 {
			p = rules.Start()
			continue
		}
		all, p = append(all, p), rules.Play(p, moves[random.IntN(len(moves))], nil)
	}
	return all
}

// plainEstimate works unit by unit, in integers too wide to overflow.
func plainEstimate(w *Weights, inputs [MaxSlots]uint8, onBoard int) (sum int) {
	width, slots := int(w.Width), int(w.Slots)
	for unit := range width {
		total := 0
		for slot, input := range inputs[:slots] {
			total += int(w.Rows[(int(input)*slots+slot)*width+unit])
		}
		sum += max(0, total) * int(w.Outputs[Stage(onBoard)*width+unit])
	}
	return sum >> outputBits
}

func TestEveryRulesetIsEvaluatedAsItsWeightsSay(t *testing.T) {
	for _, rules := range engine.Rulesets() {
		w, tuned := Load(rules)
		if !tuned {
			t.Errorf("%v has no evaluation; docs/extending.md says how to tune one", rules)
			continue
		}
		all := positions(rules, 1500)
		for i := 0; i < len(all); i += 15 {
			p := all[i]
			evaluator := For(rules, p)
			if got, want := evaluator.Evaluate(p), plainEstimate(w, Read(rules, p), p.OnBoard()); got != want {
				t.Fatalf("%v %v: estimated %d, want %d", rules, p, got, want)
			}
		}
	}
}

func TestRowsAreEvaluatedAsTheirPositionIs(t *testing.T) {
	rules, _ := engine.ParseRuleset("kalah+seeds6")
	for _, p := range positions(rules, 200) {
		var rows [2]uint64
		counts := p.Counts()
		for spot, n := range counts[:12] {
			rows[spot/6] |= uint64(n) << (spot % 6 * 8)
		}
		evaluator := For(rules, p)
		if got, want := evaluator.EvaluateRows(rows[p.Turn()], rows[p.Turn().Other()], p.OnBoard()), evaluator.Evaluate(p); got != want {
			t.Fatalf("%v: estimated %d, want %d", p, got, want)
		}
	}
}

func TestEveryProcessorGivesTheSameEstimate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	w := NewWeights(engine.Games()[0], Width)
	for _, weights := range [][]int16{w.Rows, w.Outputs} {
		for i := range weights {
			weights[i] = int16(random.IntN(2001) - 1000)
		}
	}
	n := pack(w)
	for range 200 {
		starts := make([]uint32, 1+random.IntN(MaxSlots))
		for i := range starts {
			starts[i] = random.Uint32N(rowsPerSlot*n.slots) * n.words
		}
		if got, want := forward(n.rows, starts, n.outputs[:w.Width]), forwardPortable(n.rows, starts, n.outputs[:w.Width]); got != want {
			t.Fatalf("rows at %v: %d, and %d in portable code", starts, got, want)
		}
	}
}

// A unit that overflowed would spill into its neighbour. The bound takes each slot's worst input.
func TestNoUnitCanOverflow(t *testing.T) {
	for _, rules := range engine.Rulesets() {
		w, _ := Load(rules)
		width, slots := int(w.Width), int(w.Slots)
		for unit := range width {
			most := 0
			for slot := range slots {
				worst := 0
				for input := range rowsPerSlot {
					weight := int(w.Rows[(input*slots+slot)*width+unit])
					worst = max(worst, weight, -weight)
				}
				most += worst
			}
			if most > math.MaxInt16 {
				t.Fatalf("%v: unit %d can reach %d", rules, unit, most)
			}
		}
	}
}
