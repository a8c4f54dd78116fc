package puzzle

import (
	"context"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// Winners returns the moves in g that win by force, if within the limits it can
// prove of every move whether it does. The limits hold for each move.
func Winners(ctx context.Context, s *search.Searcher, g engine.Game, limits search.Limits) (winners engine.MoveSet, ok bool) {
	for _, move := range g.LegalMoves() {
		if _, wins := s.ProveAtLeast(ctx, g, 1<<move, 1, limits); wins {
			winners |= 1 << move
		} else if !s.ProveBelow(ctx, g, 1<<move, 1, limits) {
			return 0, false
		}
	}
	return winners, true
}

// A refutation stops once it has usualRefutation moves and north has answered, or at longestRefutation.
const usualRefutation, longestRefutation = 6, 12

// Refute plays on from a puzzle in which south has just made a wrong move. South's moves
// are the best that a short search finds. Each of north's is proven to keep south from
// winning, and the line stops early where none can be.
func Refute(ctx context.Context, s *search.Searcher, g engine.Game) engine.Game {
	answered := false
	for moves := 1; moves < longestRefutation; moves++ {
		var move engine.Move
		var ok bool
		switch {
		case g.Position().Turn() == engine.North:
			move, ok = s.ProveAtLeast(ctx, g, g.Ruleset().Moves(g.Position()), 0, search.Limits{Depth: 24, Nodes: 100_000})
			answered = true
		case !answered || moves < usualRefutation:
			best, err := s.Best(ctx, g, search.Limits{Depth: 12, Nodes: 2_000})
			move, ok = best.Move, err == nil
		}
		if !ok {
			break
		}
		g, _ = g.Play(move) // the search gives only legal moves
	}
	return g
}
