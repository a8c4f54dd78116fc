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

// rootProof is the solver's work on the root. It is nil where there is no solver.
type rootProof struct{ *solver.Solver }

func (s *Searcher) newRootProof(limits Limits) *rootProof {
	table, ok := s.ending.table.(*solvedTable)
	if !ok || limits.Depth != 0 {
		return nil
	}
	return &rootProof{table.known().New(s.rules, s.root, 1)}
}

// runSolver lets one of the solver's methods run, in proportion to the nodes just searched.
func (s *Searcher) runSolver(proof *rootProof, searched uint64, method func() bool) bool {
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

// correct brings each score within its proven bounds.
func (proof *rootProof) correct(ranked []Appraisal) {
	for _, m := range proof.Moves() {
		ranked[indexOf(ranked, m.Move)].narrow(Bounds{m.Low, m.High})
	}
}

// best returns c within its proven bounds, or another move that is proven to give at least c's score.
func (proof *rootProof) best(c Choice) Choice {
	moves := proof.Moves()
	own := moves[slices.IndexFunc(moves, func(m solver.Move) bool { return m.Move == c.Move })]
	surest := slices.MaxFunc(moves, func(a, b solver.Move) int { return cmp.Compare(a.Low, b.Low) })
	if surest.Low > own.Low && float64(surest.Low) >= min(c.Score, float64(own.High)) {
		own = surest
	}
	high := slices.MaxFunc(moves, func(a, b solver.Move) int { return cmp.Compare(a.High, b.High) }).High
	return Choice{own.Move, max(float64(own.Low), min(c.Score, float64(own.High))), own.Low == high}
}
