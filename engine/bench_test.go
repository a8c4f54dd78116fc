package engine_test

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

// playout plays random moves from the start to the end and returns how many.
func playout(r engine.Ruleset, start engine.Position, rng *rand.PCG) (moves int) {
	for p := start; p.Phase() != engine.Over && moves < 5000; moves++ { // no stalemate is called here
		p = r.Play(p, pick(r.Moves(p), rng.Uint64()), nil)
	}
	return moves
}

// choices lists the moves of every set, or the lots for the empty one. A look-up
// keeps the cost of choosing a move small beside that of playing it.
var choices = func() (all [1 << 12][]engine.Move) {
	for set := range all {
		all[set] = slices.Collect(engine.MoveSet(set).All())
	}
	all[0] = []engine.Move{engine.LotSouth, engine.LotNorth}
	return all
}()

func pick(set engine.MoveSet, random uint64) engine.Move {
	i, _ := bits.Mul64(random, uint64(len(choices[set])))
	return choices[set][i]
}

func TestAMoveAllocatesNothing(t *testing.T) {
	rng := rand.NewPCG(1, 2)
	for _, r := range engine.Rulesets() {
		allocations := testing.AllocsPerRun(10, func() {
			playout(r, r.Start(), rng)
			r.Play(r.Start(), engine.Agree, nil)
		})
		if allocations != 0 {
			t.Errorf("%v: %v allocations a game", r, allocations)
		}
	}
}

func BenchmarkPlayout(b *testing.B) {
	for _, r := range engine.Games() {
		b.Run(r.String(), func(b *testing.B) {
			b.ReportAllocs()
			start, rng, moves := r.Start(), rand.NewPCG(1, 2), 0
			for b.Loop() {
				moves += playout(r, start, rng)
			}
			b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
		})
	}
}

func BenchmarkParseRecord(b *testing.B) {
	for _, r := range engine.Games() {
		b.Run(r.String(), func(b *testing.B) {
			g, rng := engine.NewGame(r), rand.NewPCG(1, 2)
			for g.Position().Phase() != engine.Over {
				g = must(g.Play(pick(r.Moves(g.Position()), rng.Uint64())))
			}
			record := g.String()
			b.ReportAllocs()
			for b.Loop() {
				parse(record)
			}
			b.ReportMetric(float64(g.Len()), "moves/op")
		})
	}
}
