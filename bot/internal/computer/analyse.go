package computer

import (
	"context"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

const (
	analysisNodes = 200_000
	// The best line has up to lineMoves, and each after the first gets lineNodes.
	lineMoves = 6
	lineNodes = 20_000
)

// Analysis is what the computer makes of a position.
type Analysis struct {
	// Choices are all the moves, the best first, with the lead that each gives the mover.
	Choices []search.Choice
	Line    []engine.Move
	// LineProven is set if every move of the line is proven best.
	LineProven bool
}

// Analyse weighs, for who, the moves of a game in which a hole is to be sown.
func (c *Computer) Analyse(ctx context.Context, who match.PlayerID, g engine.Game) (a Analysis, err error) {
	if !c.coaching.TryAcquire(1) {
		return a, ErrBusy
	}
	defer c.coaching.Release(1)
	b := c.budgetFor(g, budget{analysisNodes, searchTime})
	err = c.pool.Do(ctx, who, b.time, func(ctx context.Context, s *search.Searcher) (err error) {
		if a.Choices, err = s.Rank(ctx, g, search.Limits{Nodes: b.nodes}); err != nil {
			return err
		}
		best := a.Choices[0]
		for a.LineProven = firstIsProvenBest(a.Choices); ; {
			a.Line, a.LineProven = append(a.Line, best.Move), a.LineProven && best.Exact
			if g, err = g.Play(best.Move); err != nil || len(a.Line) == lineMoves || !Sows(g) || ctx.Err() != nil {
				return err
			}
			found, err := s.Best(ctx, g, search.Limits{Nodes: lineNodes})
			if err != nil {
				return err
			}
			best = found.Choice
		}
	})
	return a, err
}

// firstIsProvenBest needs every score to be proven, since a move with an estimate may be better than it looks.
func firstIsProvenBest(ranked []search.Choice) bool {
	return !slices.ContainsFunc(ranked, func(c search.Choice) bool { return !c.Exact })
}

// Sows reports whether a game's next move is a hole.
func Sows(g engine.Game) bool {
	return g.Position().Phase() != engine.Over && g.Position().Phase() != engine.LotDue
}
