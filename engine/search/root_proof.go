package search

import (
	"cmp"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search/solver"
)

// In a game without circles, a search that has tables alternates with package solver. If the solver proves
// the value, the search ends. Otherwise the bounds that it did prove limit the search's scores.

// provingEffort is how many nodes the solver gets for each node of the ordinary search.
const provingEffort = 2

// ProofBudget enlarges a usual number of nodes for a game that [HasBook], where a proof is often just beyond it.
func ProofBudget(usual uint64) uint64 { return min(16*usual, 8_000_000) }

// HasBook reports whether a search with [Tables] knows the openings of rules, and so aims at perfect play.
func HasBook(rules engine.Ruleset) bool { return rules == solver.Kalah.Ruleset() }

// newRootProof returns a solver for the root, or nil where there is none.
func (s *Searcher) newRootProof(limits Limits) *solver.Solver {
	table, ok := s.ending.table.(*solvedTable)
	if !ok || limits.Depth != 0 {
		return nil
	}
	return table.known().New(s.rules, s.root, 1)
}

// runSolver lets one of the solver's methods run, in proportion to the nodes just searched.
func (s *Searcher) runSolver(proof *solver.Solver, searched uint64, method func() bool) bool {
	counted, stop := proof.Nodes(), proof.Nodes()+provingEffort*searched
	count := func(nodes uint64) { s.nodes, counted = s.nodes+nodes-counted, nodes }
	proof.Continue = func(nodes uint64) bool {
		count(nodes)
		s.checkpoint()
		return !s.stopped && nodes < stop
	}
	done := method()
	count(proof.Nodes())
	return done
}

// corrected returns c within its proven bounds, or another move that is proven to give at least c's score.
func corrected(c Choice, moves []MoveBounds) Choice {
	own := moves[slices.IndexFunc(moves, func(m MoveBounds) bool { return m.Move == c.Move })]
	surest := slices.MaxFunc(moves, func(a, b MoveBounds) int { return cmp.Compare(a.Low, b.Low) })
	if surest.Low > own.Low && float64(surest.Low) >= own.clamp(c.Score) {
		own = surest
	}
	return Choice{own.Move, own.clamp(c.Score), own.Low == Solution{Moves: moves}.Value().High}
}
