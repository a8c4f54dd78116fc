package engine_test

import (
	"math/bits"
	"math/rand/v2"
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

// pick chooses evenly from set, or draws a lot if it is empty.
func pick(set engine.MoveSet, random uint64) engine.Move {
	if set == 0 {
		return engine.Lot(engine.Side(random & 1))
	}
	for skip, _ := bits.Mul64(random, uint64(set.Len())); skip > 0; skip-- {
		set &= set - 1
	}
	return engine.Move(bits.TrailingZeros16(uint16(set)))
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
				var err error
				if g, err = g.Play(pick(r.Moves(g.Position()), rng.Uint64())); err != nil {
					b.Fatal(err)
				}
			}
			record := g.String()
			b.ReportAllocs()
			for b.Loop() {
				parse(b, record)
			}
			b.ReportMetric(float64(g.Len()), "moves/op")
		})
	}
}
