package search

import (
	"context"

	"mancalabot/engine"
)

// ProveAtLeast returns the one of moves with the shortest proof that it gives the mover a final lead of
// at least lead. It reports false if it finds no such proof within the limits.
func (s *Searcher) ProveAtLeast(ctx context.Context, g engine.Game, moves engine.MoveSet, lead int, limits Limits) (engine.Move, bool) {
	if s.beginProof(ctx, g, g.Position().Turn(), limits) != nil {
		return 0, false
	}
	defer s.end()
	d, ok := s.decide(moves, lead, 1, limits.deepest())
	return d.move, ok && d.lead >= lead
}

// ProveBelow reports whether, within the limits, it proves that each of moves gives the mover a final lead below lead.
func (s *Searcher) ProveBelow(ctx context.Context, g engine.Game, moves engine.MoveSet, lead int, limits Limits) bool {
	if s.beginProof(ctx, g, g.Position().Turn().Other(), limits) != nil {
		return false
	}
	defer s.end()
	d, ok := s.decide(moves, lead, 1, limits.deepest())
	return ok && d.lead < lead
}

// beginProof starts a search that uses no evaluation: a line that is cut off counts against prover.
func (s *Searcher) beginProof(ctx context.Context, g engine.Game, prover engine.Side, limits Limits) error {
	if err := s.begin(ctx, g); err != nil {
		return err
	}
	s.solving, s.prover = true, prover
	s.applyLimits(limits)
	return nil
}

// decision is a proven answer to whether any of some moves reaches a lead.
type decision struct {
	// If lead is at least the one asked about, move gives that much or more. Otherwise no move gives more.
	move engine.Move
	lead int
	// depth is that of the pass that found the proof.
	depth int
}

// decide searches ever deeper, from depth to deepest, until it proves that one of moves gives the mover
// a final lead of at least lead, or that none does. It reports false if it is stopped or runs out of depth.
func (s *Searcher) decide(moves engine.MoveSet, lead, depth, deepest int) (decision, bool) {
	won := wonLead(s.root, s.root.Turn())
	aim := score(lead)*unit - won
	for ; depth <= deepest && !s.stopped; depth = nextDepth(depth) {
		most, allProven := -infinity, true
		for move := range moves.All() {
			switch value, certainty := s.searchMove(move, depth, aim-1, aim); {
			case s.stopped:
				return decision{}, false
			case certainty == unproven:
				allProven = false
			case value >= aim:
				return decision{move, int((value + won) / unit), depth}, true
			default:
				most = max(most, value)
			}
		}
		if allProven {
			return decision{lead: int((most + won) / unit), depth: depth}, true
		}
	}
	return decision{}, false
}

// nextDepth goes from [MaxDepth] straight to solverDepth.
func nextDepth(depth int) int {
	if depth == MaxDepth {
		return solverDepth
	}
	return depth + 1
}
