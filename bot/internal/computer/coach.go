package computer

import (
	"context"
	"errors"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

const (
	hintNodes = 500_000
	// maxCoached bounds the hints and reviews under way.
	maxCoached = 16
)

// ErrBusy means that too many hints and reviews are under way.
var ErrBusy = errors.New("too many hints and reviews are under way")

// Hint finds the best move of a game for who.
func (c *Computer) Hint(ctx context.Context, who match.PlayerID, g engine.Game) (search.Hint, error) {
	if !c.coaching.TryAcquire(1) {
		return search.Hint{}, ErrBusy
	}
	defer c.coaching.Release(1)
	var best search.Result
	b := c.budgetFor(g, budget{hintNodes, searchTime})
	err := c.pool.Do(ctx, who, b.time, func(ctx context.Context, s *search.Searcher) (err error) {
		best, err = s.Best(ctx, g, search.Limits{Nodes: b.nodes})
		return err
	})
	if err != nil {
		return search.Hint{}, err
	}
	return search.Explain(g, best.Choice), nil
}

// Review looks, for who, at the moves of the sides that concerns accepts. It queues
// afresh for each position, so that it holds up nobody's move.
func (c *Computer) Review(ctx context.Context, who match.PlayerID, g engine.Game, concerns func(engine.Side) bool) (search.Review, error) {
	if !c.coaching.TryAcquire(1) {
		return search.Review{}, ErrBusy
	}
	defer c.coaching.Release(1)
	return search.Look(g, concerns, func(g engine.Game, limits search.Limits) (ranked []search.Choice, err error) {
		b := c.budgetFor(g, budget{limits.Nodes, searchTime})
		err = c.pool.Do(ctx, who, b.time, func(ctx context.Context, s *search.Searcher) (err error) {
			ranked, err = s.Rank(ctx, g, search.Limits{Nodes: b.nodes})
			return err
		})
		return ranked, err
	})
}
