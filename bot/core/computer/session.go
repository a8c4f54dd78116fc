package computer

import (
	"context"
	"errors"
	"sync"
	"time"

	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

// maxCoached bounds the hints and reviews under way.
const maxCoached = 16

var errBusy = errors.New("too many hints and reviews are under way")

// session is one request for advice. Its guard is made from the asker's games when it begins.
type session struct {
	computer *Computer
	who      match.PlayerID
	guard    Guard
}

// newSession reads the store, so it must not be called inside a transaction.
func (c *Computer) newSession(who match.PlayerID) (s session, err error) {
	err = c.games.View(func(tx *play.Tx) error {
		s = session{c, who, GuardOf(tx.Tx, who)}
		return nil
	})
	return s, err
}

// coach runs work in a new session, if there is room for one more.
func (c *Computer) coach(who match.PlayerID, work func(session) error) error {
	if !c.coaching.TryAcquire(1) {
		return errBusy
	}
	defer c.coaching.Release(1)
	s, err := c.newSession(who)
	if err != nil {
		return err
	}
	return work(s)
}

// unqueued is the budget of a search that bounds itself, and is too short to wait in the queue.
var unqueued budget

var spareSearchers = sync.Pool{New: func() any { return search.New(1) }}

// search is the only way to a searcher for advice. It runs job on g, unless the guard forbids that.
func (s session) search(ctx context.Context, g engine.Game, usual budget, job func(context.Context, *search.Searcher, search.Limits) error) error {
	if err := s.guard.Check(g); err != nil {
		return err
	}
	if usual == unqueued {
		spare := spareSearchers.Get().(*search.Searcher)
		defer spareSearchers.Put(spare)
		return job(ctx, spare, search.Limits{})
	}
	b := s.computer.budgetFor(g, usual)
	return s.computer.pool.Do(ctx, s.who, b.time, func(ctx context.Context, searcher *search.Searcher) error {
		return job(ctx, searcher, search.Limits{Nodes: b.nodes})
	})
}

// budget is what one search may spend.
type budget struct {
	nodes uint64
	time  time.Duration
}

// budgetFor enlarges the usual budget where a proof is often just beyond it. A search
// that finds its proof stops there, so only the hard positions take longer.
func (c *Computer) budgetFor(g engine.Game, usual budget) budget {
	if c.pool.HasTables() && search.HasBook(g.Ruleset()) {
		return budget{search.ProofBudget(usual.nodes), 3 * usual.time}
	}
	return usual
}
