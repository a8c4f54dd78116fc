package search

import (
	"cmp"
	"context"
	"slices"

	"mancalabot/engine"
)

// Appraisal is what is known of one move of a position.
type Appraisal struct {
	// The choice's score lies within Proven.
	Choice
	Proven Bounds
	// Searched is the score before any proof corrected it. Every move of the position
	// was searched to the same Depth, so these scores can be compared with each other.
	Searched float64
	Depth    int
}

// narrow adds a proof to what is known.
func (a *Appraisal) narrow(b Bounds) {
	a.Proven = Bounds{max(a.Proven.Low, b.Low), min(a.Proven.High, b.High)}
	a.Score, a.Exact = a.Proven.clamp(a.Searched), a.Proven.Exact()
}

func indexOf(ranked []Appraisal, move engine.Move) int {
	return slices.IndexFunc(ranked, func(a Appraisal) bool { return a.Move == move })
}

// Rank scores every move in g, the highest first. [Judge] tells which differences can be trusted.
func (s *Searcher) Rank(ctx context.Context, g engine.Game, limits Limits) ([]Appraisal, error) {
	if err := s.begin(ctx, g); err != nil {
		return nil, err
	}
	defer s.end()
	var ranked []Appraisal
	for _, move := range s.rootMoves() {
		ranked = append(ranked, Appraisal{Choice: Choice{Move: move}, Proven: widestBounds(s.root)})
	}
	// ended holds the moves whose score no deeper search can change.
	var ended engine.MoveSet
	open, proof := func(a Appraisal) bool { return !a.Exact }, s.newRootProof(limits)
	for depth := 1; depth <= limits.deepest() && slices.ContainsFunc(ranked, open); depth++ {
		// Scores of different depths do not compare, so a pass counts only if it is whole.
		pass, before := slices.Clone(ranked), s.nodes
		for i := range pass {
			a := &pass[i]
			if a.Depth = depth; ended.Has(a.Move) {
				continue
			}
			value, certainty := s.searchMove(a.Move, depth, -infinity, infinity)
			bounds := a.Proven
			if a.Searched = s.margin(value); certainty != unproven {
				bounds, ended = Bounds{int(a.Searched), int(a.Searched)}, ended|1<<a.Move
			}
			a.narrow(bounds)
		}
		if s.stopped {
			break
		}
		ranked = pass
		s.applyLimits(limits)
		if proof != nil {
			for _, a := range ranked {
				proof.Expect(a.Move, a.Score)
			}
			s.runSolver(proof, s.nodes-before, func() bool { return proof.ProveBest() && proof.ProveMoves() })
			for _, m := range provenMoves(proof) {
				ranked[indexOf(ranked, m.Move)].narrow(m.Bounds)
			}
		}
	}
	// A score that was cut down to its upper bound must not pass an equal one that is proven.
	slices.SortStableFunc(ranked, func(a, b Appraisal) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Proven.Low, a.Proven.Low))
	})
	return ranked, nil
}
