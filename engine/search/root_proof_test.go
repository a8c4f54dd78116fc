//go:build !race

package search

import (
	"math"
	"slices"
	"testing"

	"mancalabot/engine/search/solver"
)

func TestKalahsOpeningComesFromTheBook(t *testing.T) {
	s := searcherWithTable(t, solver.Kalah.Ruleset())
	if r := must(s.Best(t.Context(), parse("kalah"), Limits{Nodes: 1000})); r.Choice != (Choice{2, 8, true}) {
		t.Errorf("got %+v, want C for exactly +8", r)
	}
	want := []Choice{{2, 8, true}, {5, 4, true}, {3, -2, true}, {4, -8, true}, {1, -10, true}, {0, -14, true}}
	got := must(s.Rank(t.Context(), parse("kalah"), Limits{Nodes: 1000}))
	if !slices.EqualFunc(got, want, func(a Appraisal, c Choice) bool { return a.Choice == c }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The budget is so small that many proofs are left half done.
func TestWhatTheSolverCallsExactIsTrue(t *testing.T) {
	s, limits, proven, unproven := searcherWithTable(t, solver.Kalah.Ruleset()), Limits{Nodes: 3000}, 0, 0
	for _, want := range readSolved(t, "testdata/kalah.jsonl")[:150] {
		r := must(s.Best(t.Context(), want.Record, limits))
		if !r.Exact {
			unproven++
		} else if proven++; r.Score != float64(want.Score) || !slices.Contains(want.Best, r.Move.String()) {
			t.Errorf("%v: got %+v, want %+v", want.Record, r, want)
		}
		ranked := must(s.Rank(t.Context(), want.Record, limits))
		for _, c := range ranked {
			isBest := slices.Contains(want.Best, c.Move.String())
			if grade := Judge(ranked, c.Move).Grade; grade == Best && !isBest || grade == Worse && isBest {
				t.Errorf("%v: %v has the grade %v, want %+v", want.Record, c.Move, grade, want)
			}
			if c.Exact && (c.Score != math.Round(c.Score) || c.Score > float64(want.Score) || isBest != (c.Score == float64(want.Score))) {
				t.Errorf("%v: ranked %+v, want %+v", want.Record, c, want)
			}
		}
	}
	if proven < 20 || unproven < 20 {
		t.Errorf("%d proven and %d not: too few of one kind", proven, unproven)
	}
}

func TestMovesAreComparedAtOneDepthEvenIfOneIsProven(t *testing.T) {
	s, mixed := searcherWithTable(t, solver.Kalah.Ruleset()), 0
	for _, p := range readSolved(t, "testdata/kalah.jsonl")[:40] {
		ranked := must(s.Rank(t.Context(), p.Record, Limits{Nodes: 5000}))
		plain := New(1)
		plain.Tables = s.Tables
		// A search to a depth has no solver.
		for _, want := range must(plain.Rank(t.Context(), p.Record, Limits{Depth: ranked[0].Depth})) {
			got := ranked[indexOf(ranked, want.Move)]
			if got.Searched != want.Score {
				t.Errorf("%v: got %+v, want the search's own %+v", p.Record, got, want)
			}
			if got.Exact && !want.Exact && got.Depth > 1 {
				mixed++
			}
		}
	}
	if mixed == 0 {
		t.Error("the solver proved no move that the search did not")
	}
}
