package puzzle

import (
	"context"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

const (
	// longestLine is how many moves are shown of how a goal is reached.
	longestLine = 16
	// A refutation of an ending stops once it has usualRefutation moves and the opponent has answered, or at longestRefutation.
	usualRefutation, longestRefutation = 6, 12
)

var (
	proofLimits   = search.Limits{Depth: 24, Nodes: 100_000}
	defenceLimits = search.Limits{Depth: 12, Nodes: 2_000}
)

// Finish plays on from a right move until the goal is reached. Each of the solver's moves is
// proven to keep it in reach, and the line stops early where none can be.
func (goal Goal) Finish(ctx context.Context, s *search.Searcher, g engine.Game) engine.Game {
	for ok := true; ok && g.Len() < longestLine && !goal.Reached(g); {
		g, ok = goal.Step(ctx, s, g, Solver(g))
	}
	return g
}

// Refute plays on from a wrong move. Each of the opponent's moves is proven to keep the
// solver from the goal, and the line stops early where none can be.
func (goal Goal) Refute(ctx context.Context, s *search.Searcher, g engine.Game) engine.Game {
	opponent, answered := Solver(g).Other(), false
	for moves, ok := 1, true; ok && moves < longestRefutation; moves++ {
		theirs := g.Position().Turn() == opponent
		if goal.Turns == 0 && !theirs && answered && moves >= usualRefutation {
			break
		}
		answered = answered || theirs
		g, ok = goal.Step(ctx, s, g, opponent)
	}
	return g
}

// Step plays one move: a proven one if it is winner's, and otherwise the best that a short search finds.
// Within a goal's turns, both sides play their best. It reports false, and returns g, if it has no such move.
func (goal Goal) Step(ctx context.Context, s *search.Searcher, g engine.Game, winner engine.Side) (engine.Game, bool) {
	var move engine.Move
	var ok bool
	switch p := g.Position(); {
	case p.Phase() != engine.Playing:
	case goal.Turns > 0:
		if turns := goal.turnsLeft(g); turns > 0 {
			var all outcomes
			if all, ok = outcomesWithin(g, turns); ok {
				move = all[0].move
			}
		}
	case p.Turn() != winner:
		best, err := s.Best(ctx, g, defenceLimits)
		move, ok = best.Move, err == nil
	case winner == Solver(g):
		move, ok = s.ProveAtLeast(ctx, g, g.Ruleset().Moves(p), goal.Lead, proofLimits)
	default:
		move, ok = s.ProveAtLeast(ctx, g, g.Ruleset().Moves(p), 1-goal.Lead, proofLimits)
	}
	if ok {
		g, _ = g.Play(move) // the searches give only legal moves
	}
	return g, ok
}
