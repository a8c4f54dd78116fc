package main

import (
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

func TestACheckCountsErrorsBothWays(t *testing.T) {
	p := solvedPosition{Score: 4, Best: []string{"a"}}
	for _, c := range []struct {
		move                        engine.Move
		score                       float64
		calledBest, tooHigh, tooLow bool
	}{
		{move: 0, score: 4, calledBest: true},
		{move: 0, score: 6, tooHigh: true},
		{move: 0, score: 2, tooLow: true},
		{move: 1, score: 2},
		{move: 1, score: 4, tooHigh: true},
		{move: 1, score: 2, calledBest: true, tooLow: true},
	} {
		if high, low := p.contradicts(search.Choice{Move: c.move, Score: c.score, Exact: true}, c.calledBest); high != c.tooHigh || low != c.tooLow {
			t.Errorf("%+v: got %t and %t", c, high, low)
		}
	}
}

func TestTheSolverRefutesAFalseReview(t *testing.T) {
	// F wins by 2, C and E draw, and A loses by 4.
	g := must(engine.ParseRecord("kalah 1,0,1,0,2,1/1,0,0,2,0,1/19:20/s e"))
	slip := func(better engine.Move, swing search.Swing) search.Slip {
		return search.Slip{Before: g.Rewind(0), Played: 4, Verdict: search.Verdict{Grade: search.Worse, Better: search.Choice{Move: better}, Swing: swing}}
	}
	j := newClaimJudge(8<<20, 1_000_000)
	j.review(g, engine.South, search.Review{Flawless: true, Slips: []search.Slip{slip(5, search.LostWin), slip(5, search.WinToLoss), slip(2, search.NoSwing)}})
	for kind, want := range map[string][refuted + 1]int{
		"no move gave anything away, proven": {refuted: 1},
		"a move was better, proven":          {confirmed: 2, refuted: 1},
		"it changed the result, proven":      {confirmed: 1, refuted: 1},
	} {
		if got := j.counts[kind]; got != want {
			t.Errorf("%s: got %v, want %v", kind, got, want)
		}
	}
}
