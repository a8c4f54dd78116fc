package search

import (
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search/endings"
)

// ending is the part of an ending table that one search uses. The zero ending knows nothing.
type ending struct {
	table endingTable
	// reach is the counters that were ready when the search began. Layers that finish
	// later would not agree with the scores that it has stored.
	reach score
}

// ending returns what is ready for rules, and has the rest built. t may be nil.
func (t *Tables) ending(rules engine.Ruleset) ending {
	if t == nil {
		return ending{}
	}
	h, _ := t.want(rules, minIdle) // a search can do without
	if h == nil {
		return ending{}
	}
	return ending{h.endingTable, score(h.Ready()) * unit}
}

// lookUp returns the table's entry for p, which is not over.
func (t *tree) lookUp(p engine.Position) (endings.Entry, bool) {
	if onBoard(p) > t.ending.reach {
		return endings.Entry{}, false
	}
	return t.ending.table.Probe(p)
}

// trustedDepth is the most depth for which a table's estimate stands in for a search. A
// deeper search may yet prove the score, by following the circles to their stalemates.
const trustedDepth = 12

// probe returns the ending table's score for p, if that makes a search needless.
func (t *tree) probe(p engine.Position, depth int, alpha, beta score, line quietRun) (score, proof, bool) {
	e, ok := t.lookUp(p)
	if !ok {
		return 0, 0, false
	}
	// Asked for more depth than it has, an entry answers only while its proof holds.
	bounds := entry{low: int16(e.Low) * unit, high: int16(e.High) * unit, proof: proof(e.Run)}
	if value, certainty, ok := bounds.cutoff(1, alpha, beta, line); ok {
		return value, certainty, true
	}
	// After quiet moves the search goes on, since only it can see a stalemate coming.
	return score(e.Estimate) * unit, unproven, !t.solving && line.length == 1 && depth <= trustedDepth
}

// A guide is an ending table that also knows which of equally good moves makes progress.
type guide interface {
	Move(engine.Position) (engine.Move, bool)
}

// rootMoves returns the root's moves, the ending table's first. Another move is chosen
// only if it is better, so a won ending is not played in circles.
func (t *tree) rootMoves() []engine.Move {
	moves := slices.Collect(t.rules.Moves(t.root).All())
	if g, ok := t.ending.table.(guide); ok && onBoard(t.root) <= t.ending.reach {
		if move, ok := g.Move(t.root); ok {
			moves = slices.Insert(slices.DeleteFunc(moves, func(m engine.Move) bool { return m == move }), 0, move)
		}
	}
	return moves
}

// winsByTable reports whether the root's entry is approximate, and the table's move wins.
// That move should then be played whatever the scores: an approximate margin tends to
// exceed the true one that follows a capture, so a search would keep putting that off.
func (s *Searcher) winsByTable(move engine.Move) bool {
	const depth = 8 // enough to notice a stalemate that the earlier moves have brought near
	level := -wonLead(s.root, s.root.Turn())
	if e, ok := s.lookUp(s.root); !ok || !e.Approximate || score(e.Estimate)*unit <= level {
		return false
	}
	value, _ := s.searchMove(move, depth, level, level+1)
	return value > level
}
