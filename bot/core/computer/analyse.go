package computer

import (
	"context"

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
	// Moves are all the moves, the highest first, with the lead that each gives the mover.
	Moves []search.Appraisal
	Line  []engine.Move
	// LineProven is set if every move of the line is proven best.
	LineProven bool
}

// Analyse weighs, for who, the moves of a game in which a hole is to be sown. Its line
// stops at any position on which they may get no advice. source is as in [Guard.CheckStudy].
func (c *Computer) Analyse(ctx context.Context, who match.PlayerID, source match.Match, g engine.Game) (a Analysis, err error) {
	err = c.coach(who, func(s session) error {
		if err := s.guard.CheckStudy(source, g); err != nil {
			return err
		}
		return s.search(ctx, g, budget{analysisNodes, searchTime}, func(ctx context.Context, searcher *search.Searcher, limits search.Limits) (err error) {
			if a.Moves, err = searcher.Rank(ctx, g, limits); err != nil {
				return err
			}
			move := a.Moves[0].Move
			for a.LineProven = search.Judge(a.Moves, move).Grade == search.Best; ; {
				a.Line = append(a.Line, move)
				if g, err = g.Play(move); err != nil || len(a.Line) == lineMoves || !AwaitsSowing(g) || ctx.Err() != nil || s.guard.Check(g) != nil {
					return err
				}
				found, err := searcher.Best(ctx, g, search.Limits{Nodes: lineNodes})
				if err != nil {
					return err
				}
				move, a.LineProven = found.Move, a.LineProven && found.Exact
			}
		})
	})
	return a, err
}

// AwaitsSowing reports whether a game's next move is a hole.
func AwaitsSowing(g engine.Game) bool {
	return g.Position().Phase() != engine.Over && g.Position().Phase() != engine.LotDue
}
