// Package computer plays the computer's turns, and searches for hints and reviews.
// It searches between transactions, and its moves meet the same checks as a person's.
// No advice may be asked for inside a transaction.
package computer

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/semaphore"

	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/think"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/opponent"
	"mancalabot/engine/search"
)

const (
	// searchTime is the time for the computer's move. Each further move of one turn
	// gets half as long as the last, so that the whole reply takes under a second.
	searchTime    = 450 * time.Millisecond
	minSearchTime = 10 * time.Millisecond
)

// Computer is safe for concurrent use.
type Computer struct {
	games   *play.Games
	request func(...outbox.Request)
	log     *slog.Logger

	pool     *think.Pool
	pending  *pendingTurns
	coaching *semaphore.Weighted
}

// New returns a computer that keeps at most so many cores busy. It tells request of the
// boards that its moves have queued.
func New(games *play.Games, cores int, request func(...outbox.Request), log *slog.Logger) *Computer {
	return &Computer{
		games: games, request: request, log: log,
		pool: think.New(cores), pending: newPendingTurns(), coaching: semaphore.NewWeighted(maxCoached),
	}
}

// UseTables gives so many bytes of ending tables to the higher levels and the coach. It must be
// called before the first search.
func (c *Computer) UseTables(bytes int) { c.pool.UseTables(bytes, c.log) }

// Start lets turns be played in the background, under ctx. The function that it
// returns starts no more of them, waits for those under way, and stops building tables.
func (c *Computer) Start(ctx context.Context) (stop func()) {
	stopTurns := c.pending.runUnder(ctx)
	return func() {
		stopTurns()
		c.pool.Close()
	}
}

// SlowDown slows every search for a moment, so that an event and its board go first.
func (c *Computer) SlowDown() { c.pool.SlowDown() }

// PlayInBackground plays a turn, and then calls done. If there is no room to, it calls done
// at once, and the turn is played later.
func (c *Computer) PlayInBackground(id match.ID, done func()) {
	if !c.pending.start(id, func(ctx context.Context) { defer done(); c.Play(ctx, id) }) {
		done()
	}
}

// Resume starts the turns that nobody is playing, as after a restart.
func (c *Computer) Resume() {
	for _, id := range c.waiting() {
		c.PlayInBackground(id, func() {})
	}
}

// PlayAll returns once every turn that is due has been played.
func (c *Computer) PlayAll(ctx context.Context) {
	for _, id := range c.waiting() {
		c.Play(ctx, id)
	}
	c.pending.waitAll(ctx)
}

// AfterTurn returns m as it stands once the computer has played its turn, or ctx has ended.
func (c *Computer) AfterTurn(ctx context.Context, m match.Match) match.Match {
	c.pending.wait(ctx, m.ID)
	if latest, err := c.load(m.ID); err == nil {
		return latest
	}
	return m
}

func (c *Computer) load(id match.ID) (m match.Match, err error) {
	err = c.games.View(func(tx *play.Tx) error {
		g, _ := tx.Game(id)
		m = g.Match
		return nil
	})
	return m, err
}

// waiting returns the games that await the computer and are neither being played nor backing off.
func (c *Computer) waiting() (ids []match.ID) {
	err := c.games.View(func(tx *play.Tx) error {
		ids = tx.AwaitingComputer(maxPending)
		return nil
	})
	if err != nil {
		c.log.Error("cannot list the computer's games", "err", err)
		return nil
	}
	return c.pending.startable(ids, c.games.Now())
}

// Play makes the computer's moves until it is the person's turn, and then has the
// boards shown. After a failure the game is tried again later.
func (c *Computer) Play(ctx context.Context, id match.ID) {
	defer c.pending.add(id)()
	var shows []outbox.Request
	defer func() { c.request(shows...) }()
	for limit := searchTime; ; limit = max(limit/2, minSearchTime) {
		m, hole, err := c.choose(ctx, id, limit)
		var effects play.Effects
		if err == nil && m.AwaitsComputer() {
			effects, err = c.move(m, hole)
		}
		if err != nil && ctx.Err() == nil {
			c.log.Error("the computer cannot move", "game", id, "retry_in", c.pending.backOff(id, c.games.Now()), "err", err)
		}
		shows = append(shows, effects.Shows...)
		if err != nil || !m.AwaitsComputer() || effects.Moves > 0 && len(effects.ComputerToMove) == 0 {
			return
		}
	}
}

// choose searches outside any transaction. The hole means nothing unless the match awaits the computer.
func (c *Computer) choose(ctx context.Context, id match.ID, limit time.Duration) (m match.Match, hole engine.Move, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v", v)
		}
	}()
	if m, err = c.load(id); err != nil || !m.AwaitsComputer() {
		return m, 0, err
	}
	random := rand.New(rand.NewPCG(uint64(m.Started.UnixMilli())^uint64(id), uint64(m.Rev)))
	b := c.budgetFor(m.Game, budget{search.FullBudget, limit})
	err = c.pool.Do(ctx, m.Player(m.Awaited().Other()).ID, b.time, func(ctx context.Context, s *search.Searcher) (err error) {
		hole, err = opponent.Choose(ctx, s, m.Game, m.ComputerLevel(), b.nodes, random)
		return err
	})
	return m, hole, err
}

// move plays the hole that was chosen in m, unless the game has moved on since.
func (c *Computer) move(m match.Match, hole engine.Move) (play.Effects, error) {
	return c.games.Update(play.Origin{Class: outbox.Live}, func(tx *play.Tx) error {
		g, _ := tx.Game(m.ID)
		if g.Rev != m.Rev {
			return nil
		}
		_, err := tx.Apply(g, func(m match.Match) (match.Match, error) {
			return m.Move(m.Player(m.Awaited()), m.Rev, hole, tx.Lot(), tx.Now)
		})
		return err
	})
}
