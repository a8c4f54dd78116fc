package search

import (
	"context"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"mancalabot/engine"
)

func BenchmarkDepth(b *testing.B) {
	s := New(16)
	for _, depth := range []int{14, 17} {
		b.Run(strconv.Itoa(depth), func(b *testing.B) {
			var r Result
			for b.Loop() {
				r = must(s.Best(b.Context(), parse("mangala"), Limits{Depth: depth}))
			}
			b.ReportMetric(float64(r.Nodes), "nodes")
		})
	}
}

// BenchmarkSecond is how far one second goes from each game's start.
func BenchmarkSecond(b *testing.B) {
	s := New(16)
	for _, rules := range engine.Games() {
		b.Run(rules.String(), func(b *testing.B) {
			var r Result
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), time.Second)
				r = must(s.Best(ctx, engine.NewGame(rules), Limits{}))
				cancel()
			}
			b.ReportMetric(float64(r.Depth), "depth")
			b.ReportMetric(float64(r.Nodes), "nodes")
		})
	}
}

// BenchmarkSolve solves a different position of 13 stones each time round.
func BenchmarkSolve(b *testing.B) {
	s, random, rules := New(16), rand.New(rand.NewPCG(1, 2)), parse("mangala").Ruleset()
	var slowest time.Duration
	var most uint64
	for b.Loop() {
		g, began := scattered(rules, 13, random), time.Now()
		r := must(s.Best(b.Context(), g, Limits{Nodes: 50_000_000}))
		if !r.Exact {
			b.Fatalf("%v is not solved: %+v", g, r)
		}
		slowest, most = max(slowest, time.Since(began)), max(most, r.Nodes)
	}
	b.ReportMetric(float64(slowest.Microseconds())/1000, "slowest-ms")
	b.ReportMetric(float64(most), "most-nodes")
}
