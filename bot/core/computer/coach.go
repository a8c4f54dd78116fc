package computer

import (
	"context"
	"errors"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
)

const hintNodes = 500_000

// Hint finds the best move of a game for who.
func (c *Computer) Hint(ctx context.Context, who match.PlayerID, g engine.Game) (hint search.Hint, err error) {
	err = c.coach(who, func(s session) error {
		return s.search(ctx, g, budget{hintNodes, searchTime}, func(ctx context.Context, searcher *search.Searcher, limits search.Limits) error {
			best, err := searcher.Best(ctx, g, limits)
			if err == nil {
				hint = search.Explain(g, best.Choice)
			}
			return err
		})
	})
	return hint, err
}

// Review reviews for who the moves of the sides for which include is true. It queues
// afresh for each position, so that it holds up nobody's move. If it leaves out positions
// that could help in a running game, protected is that game.
func (c *Computer) Review(ctx context.Context, who match.PlayerID, g engine.Game, include func(engine.Side) bool) (r search.Review, protected match.ID, err error) {
	err = c.coach(who, func(s session) (err error) {
		r, err = search.ReviewGame(g, include, s.ranker(ctx, &protected))
		return err
	})
	return r, protected, err
}

// NextSlip is [search.NextSlip] for who. source is as in [Guard.CheckStudy], and protected as in [Computer.Review].
func (c *Computer) NextSlip(ctx context.Context, who match.PlayerID, source match.Match, from int) (slip search.Slip, protected match.ID, err error) {
	err = c.coach(who, func(s session) error {
		if err := s.guard.checkSource(source); err != nil {
			return err
		}
		slip, err = search.NextSlip(source.Game, from, s.ranker(ctx, &protected))
		return err
	})
	return slip, protected, err
}

// ranker queues afresh for each position. It notes any game for whose sake one is withheld.
func (s session) ranker(ctx context.Context, protected *match.ID) search.Ranker {
	return func(g engine.Game, usual search.Limits) (ranked []search.Appraisal, err error) {
		err = s.search(ctx, g, budget{usual.Nodes, searchTime}, func(ctx context.Context, searcher *search.Searcher, limits search.Limits) (err error) {
			ranked, err = searcher.Rank(ctx, g, limits)
			return err
		})
		if guarded, ok := errors.AsType[GuardedError](err); ok {
			*protected = guarded.Game
		}
		return ranked, err
	}
}

// PlayOn returns, for who, what follows an answer to a puzzle: how its goal is reached or, if it was
// wrong, why it is not. The line stops at any position on which they may get no advice, so it may add nothing to g.
func (c *Computer) PlayOn(ctx context.Context, who match.PlayerID, goal puzzle.Goal, g engine.Game, right bool) engine.Game {
	s, err := c.newSession(who)
	if err != nil {
		return g
	}
	line, playOn := g, goal.Refute
	if right {
		playOn = goal.Finish
	}
	_ = s.search(ctx, g, unqueued, func(ctx context.Context, searcher *search.Searcher, _ search.Limits) error {
		line = s.guard.Trim(playOn(ctx, searcher, g), g.Len())
		return nil
	}) // its only error is the guard's
	return line
}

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
