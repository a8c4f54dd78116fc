// Package search finds the best move of any ruleset, and proves it where it can. It
// serves the computer player, hints and reviews, and proves puzzles.
//
// A score is the mover's lead in counters when the game ends or, in a match, when this
// round does. A lot counts as even. docs/computer.md describes the method.
package search

import (
	"cmp"
	"context"
	"errors"

	"mancalabot/engine"
	"mancalabot/engine/search/net"
)

// MaxDepth is the deepest that a search goes by depth.
const MaxDepth = 60

// FullBudget is how many nodes the computer searches for a move at its best, when no other search is waiting.
const FullBudget = 1_000_000

// PlayingMegabytes is the size of a searcher's transposition table in play. A search of [FullBudget] fills about half of it.
const PlayingMegabytes = 4

// ErrNoMove is the error for a game that is over, or that awaits a lot.
var ErrNoMove = errors.New("there is no hole to play")

// Limits bound a search, as does its context. A zero field is no limit. A search gives
// the same result every time, unless its context ends it.
type Limits struct {
	Depth int
	Nodes uint64
}

func (l Limits) deepest() int { return cmp.Or(min(l.Depth, MaxDepth), MaxDepth) }

// Choice is a move and its score.
type Choice struct {
	Move  engine.Move
	Score float64
	// Exact means that Score is proven to be the margin under best play.
	Exact bool
}

// Result is the best move that a search found.
type Result struct {
	Choice
	// Depth is that of the last full pass, along its main line.
	Depth int
	// Nodes counts every position that was reached, in all passes.
	Nodes uint64
}

// Searcher holds a transposition table, so that searches need not allocate one each. It serves
// one goroutine at a time, and no search depends on an earlier one.
type Searcher struct {
	transpositions transpositionTable
	// Yield, if set, is called every fraction of a millisecond, to let other work run.
	Yield func()
	// Tables, if set, makes endings stronger and proves more of them. A search then also
	// depends on how much of its table is ready.
	Tables *Tables

	tree
}

// New returns a searcher whose transposition table takes at most so many megabytes.
func New(megabytes int) *Searcher { return &Searcher{transpositions: newTranspositionTable(megabytes)} }

// Best returns the best move in g. It always finishes one pass, however soon it is stopped.
func (s *Searcher) Best(ctx context.Context, g engine.Game, limits Limits) (Result, error) {
	if err := s.begin(ctx, g); err != nil {
		return Result{}, err
	}
	defer s.end()
	var r Result
	first := s.rootMoves()[0]
	best, wins := first, s.winsByTable(first)
	var value score
	proof := s.newRootProof(limits)
	for depth := 1; depth <= limits.deepest() && !r.Exact && !s.stopped; depth++ {
		before := s.nodes
		found := s.aspirationSearch(depth, value, best)
		// A pass that was cut short still counts if it found something better.
		if found.ok {
			best, value, r.Exact = found.move, found.value, found.proof != unproven && !s.stopped
		}
		if !s.stopped {
			r.Depth = depth
		}
		s.applyLimits(limits)
		if proof != nil && !r.Exact {
			proof.Expect(best, s.margin(value))
			if s.runSolver(proof, s.nodes-before, proof.ProveValue) {
				break
			}
		} else if effort := s.solvingEffort(); limits.Depth == 0 && depth >= 4 && !r.Exact && effort > 0 {
			if solved := s.solveEnding(effort*(s.nodes-before+1000), value, best); solved.ok {
				best, value, r.Exact = solved.move, solved.value, true
			}
		}
	}
	if wins && !r.Exact {
		best = first
	}
	r.Move, r.Score, r.Nodes = best, s.margin(value), s.nodes
	if proof != nil && !r.Exact {
		r.Choice = corrected(r.Choice, provenMoves(proof))
	}
	return r, nil
}

func (s *Searcher) begin(ctx context.Context, g engine.Game) error {
	rules, root := g.Ruleset(), g.Position()
	if rules.Moves(root) == 0 {
		return ErrNoMove
	}
	s.transpositions.reset()
	s.tree = tree{
		rules: rules, root: root, evaluator: net.For(rules, root), ending: s.Tables.ending(rules),
		done: ctx.Done(), maxNodes: noLimit, path: s.path[:0], repetitionLimit: rules.RepetitionLimit(),
	}
	for _, p := range g.Quiet() {
		key := rules.Hash(p)
		if before := (quietRun{length: len(s.path)}); before.length > 0 {
			s.start.nearLimit = s.start.nearLimit || s.occurrences(key, before)+1 >= s.repetitionLimit
		}
		s.enter(key)
	}
	s.start.length = len(s.path)
	return nil
}

// end lets go of the ending table, which an idle searcher would keep in memory after it is dropped.
func (s *Searcher) end() { s.ending = ending{} }

// applyLimits lets the limits and the context stop the search from now on.
func (s *Searcher) applyLimits(limits Limits) {
	s.stoppable, s.maxNodes = true, cmp.Or(limits.Nodes, noLimit)
	s.checkpoint()
}

// margin adds what has been won already to a gain.
func (s *Searcher) margin(gain score) float64 {
	return float64(gain+wonLead(s.root, s.root.Turn())) / unit
}
