package main

import (
	"context"
	"fmt"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// finding is what the solver makes of a claim. Of a claim with several parts, the highest counts.
type finding int

const (
	confirmed finding = iota
	unsettled
	refuted
)

// claimJudge checks the claims of reviews with the solver, and counts the findings by kind of claim.
type claimJudge struct {
	prover search.Prover
	nodes  uint64
	values map[engine.Game]search.Bounds
	counts map[string][refuted + 1]int
}

func newClaimJudge(memory int64, nodes uint64) *claimJudge {
	return &claimJudge{
		prover: search.Prover{Memory: memory, ValueOnly: true}, nodes: nodes,
		values: map[engine.Game]search.Bounds{}, counts: map[string][refuted + 1]int{},
	}
}

// review checks what a review of g says of own's moves, and of the replies to them.
func (j *claimJudge) review(g engine.Game, own engine.Side, r search.Review) {
	if r.Flawless {
		j.count("no move gave anything away, proven", g, j.allBest(g, 0, own))
	}
	for _, slip := range r.Slips {
		at := must(slip.Before.Play(slip.Played))
		better, played := j.worth(slip.Before, slip.Better.Move), j.worth(slip.Before, slip.Played)
		j.count(withCertainty("a move was better", slip.Grade == search.Worse), at, exceeds(better, played))
		if slip.Swing != search.NoSwing {
			j.count(withCertainty("it changed the result", slip.Swing != search.ProbableSwing), at, swung(slip.Swing, better, played))
		}
		if reply := slip.Reply; reply.Proven {
			j.count("a reply was best, proven", reply.After, j.allBest(reply.After, at.Len(), own.Other()))
		}
	}
}

func withCertainty(claim string, proven bool) string {
	if proven {
		return claim + ", proven"
	}
	return claim + ", estimated"
}

func (j *claimJudge) count(kind string, g engine.Game, f finding) {
	if f == refuted {
		fmt.Printf("refuted: %s: %v\n", kind, g)
	}
	counts := j.counts[kind]
	counts[f]++
	j.counts[kind] = counts
}

// allBest checks that none of side's moves in g, from index from on, gave anything away.
func (j *claimJudge) allBest(g engine.Game, from int, side engine.Side) (f finding) {
	for n := from; n < g.Len() && f != refuted; n++ {
		if before := g.Rewind(n); g.Ruleset().Moves(before.Position()) != 0 && before.Position().Turn() == side {
			loss := exceeds(j.lead(before, side), j.lead(g.Rewind(n+1), side))
			f = max(f, refuted-loss)
		}
	}
	return f
}

// exceeds checks that a is more than b.
func exceeds(a, b search.Bounds) finding {
	switch {
	case a.Low > b.High:
		return confirmed
	case a.High <= b.Low:
		return refuted
	}
	return unsettled
}

func swung(swing search.Swing, better, played search.Bounds) finding {
	level := search.Bounds{}
	lostWin := max(exceeds(better, level), refuted-exceeds(played, level))
	newLoss := max(refuted-exceeds(level, better), exceeds(level, played))
	return map[search.Swing]finding{
		search.LostWin: lostWin, search.NewLoss: newLoss, search.WinToLoss: max(lostWin, newLoss), search.ProbableSwing: min(lostWin, newLoss),
	}[swing]
}

// worth bounds the lead that a move gives its player.
func (j *claimJudge) worth(g engine.Game, move engine.Move) search.Bounds {
	return j.lead(must(g.Play(move)), g.Position().Turn())
}

// lead bounds side's lead at the end, as far as the solver gets within its budget.
func (j *claimJudge) lead(g engine.Game, side engine.Side) search.Bounds {
	p := g.Position()
	if g.Ruleset().Moves(p) == 0 {
		return search.Bounds{Low: p.Lead(side), High: p.Lead(side)}
	}
	value, known := j.values[g]
	if !known {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		j.prover.Progress = func(s search.Solution) {
			if s.Nodes >= j.nodes || s.Value().Exact() {
				stop()
			}
		}
		value = must(j.prover.Solve(ctx, g)).Value()
		j.values[g] = value
	}
	if p.Turn() != side {
		return search.Bounds{Low: -value.High, High: -value.Low}
	}
	return value
}
