package bot

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/store"
)

const (
	// patience is the time for the computer's move. Each further move of one turn
	// gets half as long as the last, so that the whole reply takes under a second.
	patience      = 450 * time.Millisecond
	leastPatience = 10 * time.Millisecond
)

// answerSoon has the computer move in the background, and then wakes the game's
// chats and those given. It reports whether it will.
func (b *Bot) answerSoon(id match.ID, chats ...chat.ID) bool {
	return b.thoughts.start(id, func(ctx context.Context) { b.outbox.Wake(append(b.answer(ctx, id), chats...)...) })
}

// answered returns m as it stands once the computer has done thinking about it.
func (b *Bot) answered(m match.Match) match.Match {
	b.thoughts.awaitGame(m.ID)
	if latest, err := b.load(m.ID); err == nil {
		return latest
	}
	return m
}

func (b *Bot) load(id match.ID) (m match.Match, err error) {
	err = b.store.View(func(tx *store.Tx) error {
		g, _ := tx.Game(id)
		m = g.Match
		return nil
	})
	return m, err
}

// unanswered returns games that await the computer with nobody on the job, as after a restart.
func (b *Bot) unanswered() (ids []match.ID) {
	err := b.store.View(func(tx *store.Tx) error {
		ids = tx.AwaitingComputer(maxThinking)
		return nil
	})
	if err != nil {
		b.log.Error("cannot list the computer's games", "err", err)
		return nil
	}
	return b.thoughts.neglected(ids, b.now())
}

// answer plays the computer's moves until it is the person's turn, and returns the
// chats that have boards waiting. After a failure the game stays in the index.
func (b *Bot) answer(ctx context.Context, id match.ID) (chats []chat.ID) {
	b.thoughts.count(id, 1)
	defer b.thoughts.count(id, -1)
	for wait := patience; ; wait = max(wait/2, leastPatience) {
		m, hole, err := b.choose(ctx, id, wait)
		var r *request
		if err == nil && m.AwaitsComputer() {
			r, err = b.playFor(m, hole)
		}
		if err != nil && ctx.Err() == nil {
			b.log.Error("the computer cannot move", "game", id, "retry_in", b.thoughts.rest(id, b.now()), "err", err)
		}
		if err != nil || r == nil {
			return chats
		}
		b.counts.moves.Add(r.moves)
		if chats = append(chats, r.elsewhere...); r.moves > 0 && r.computerToMove == 0 {
			return chats
		}
	}
}

// choose thinks outside any transaction. The hole means nothing unless the match awaits the computer.
func (b *Bot) choose(ctx context.Context, id match.ID, wait time.Duration) (m match.Match, hole engine.Move, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("panic: %v", v)
		}
	}()
	if m, err = b.load(id); err != nil || !m.AwaitsComputer() {
		return m, 0, err
	}
	level := search.Level(m.Player(m.Awaited()).Computer)
	random := rand.New(rand.NewPCG(uint64(m.Started.UnixMilli())^uint64(id), uint64(m.Rev)))
	err = b.pool.Do(ctx, m.Player(m.Awaited().Other()).ID, wait, func(ctx context.Context, s *search.Searcher) (err error) {
		hole, err = s.Choose(ctx, m.Game, level, search.FullBudget, random)
		return err
	})
	return m, hole, err
}

// playFor makes the move that was chosen in m, unless the game has moved on since.
func (b *Bot) playFor(m match.Match, hole engine.Move) (r *request, err error) {
	err = b.store.Update(func(tx *store.Tx) error {
		r = b.newRequest(chat.Event{})
		r.tx = tx
		g, _ := tx.Game(m.ID)
		if g.Rev != m.Rev {
			return nil
		}
		return r.apply(g, func(m match.Match) (match.Match, error) {
			return m.Move(m.Player(m.Awaited()), m.Rev, hole, b.drawLot(), r.now)
		})
	})
	return r, err
}
