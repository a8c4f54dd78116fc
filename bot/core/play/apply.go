package play

import (
	"slices"

	"mancalabot/engine/match"
	"mancalabot/store"
)

// Change is an action on a match, with everything but the match already bound.
type Change func(match.Match) (match.Match, error)

// MayPair reports whether no feature keeps two people apart.
func (tx *Tx) MayPair(a, b match.Player) bool {
	return !slices.ContainsFunc(tx.games.Hooks, func(h Hooks) bool { return h.KeepsApart != nil && h.KeepsApart(tx, a, b) })
}

// Start stores and announces a new game or challenge, and returns it with its number.
func (tx *Tx) Start(g store.Game) store.Game {
	g.Match = tx.startClock(tx.followUp(g.Match))
	tx.noteBeginning(match.Match{}, g.Match)
	return tx.saveAndShow(tx.AddGame(g))
}

func (tx *Tx) noteBeginning(before, after match.Match) {
	if !before.Started.IsZero() || after.Started.IsZero() {
		return
	}
	for _, h := range tx.games.Hooks {
		if h.Began != nil {
			h.Began(tx, after)
		}
	}
}

// Apply changes a game, runs the hooks, and queues its boards. Any change that the
// caller has made to g.Boards is saved too.
func (tx *Tx) Apply(g store.Game, change Change) (store.Game, error) {
	next, err := change(g.Match)
	if err != nil {
		return g, err
	}
	return tx.finishChange(g, tx.followUp(next), tx.saveAndShow)
}

// ApplyQuietly is [Tx.Apply] for a change that nobody needs to see. It queues no board, and runs no FollowUp.
func (tx *Tx) ApplyQuietly(g store.Game, change Change) (store.Game, error) {
	next, err := change(g.Match)
	if err != nil {
		return g, err
	}
	return tx.finishChange(g, next, func(g store.Game) store.Game { tx.SaveGame(g); return g })
}

// RunFollowUps makes any moves that the FollowUp hooks would now make, as after a change of settings.
func (tx *Tx) RunFollowUps(g store.Game) (store.Game, error) {
	if next := tx.followUp(g.Match); next.Rev != g.Rev {
		return tx.finishChange(g, next, tx.saveAndShow)
	}
	return g, nil
}

// followUp goes on until no hook has a move to make, since one's move may lead to another's.
func (tx *Tx) followUp(m match.Match) match.Match {
	for rev := -1; rev != m.Rev; {
		rev = m.Rev
		for _, h := range tx.games.Hooks {
			if h.FollowUp != nil {
				m = h.FollowUp(tx, m)
			}
		}
	}
	return m
}

// finishChange stores next in place of g's match. If that ends the game, it runs the hooks for an ending.
func (tx *Tx) finishChange(g store.Game, next match.Match, save func(store.Game) store.Game) (store.Game, error) {
	tx.effects.Moves += max(0, next.Game.Len()-g.Game.Len())
	tx.noteBeginning(g.Match, next)
	ends := next.Stage == match.Ended && g.Stage != match.Ended
	for _, h := range tx.games.Hooks {
		if ends && h.Ending != nil {
			next = h.Ending(tx, next)
		}
	}
	if next.Rev != g.Rev {
		next = tx.startClock(next)
	}
	g.Match = next
	g = save(g)
	for _, h := range tx.games.Hooks {
		if ends && h.Ended != nil {
			if err := h.Ended(tx, g); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}

// StartAfter starts m, the rematch or next set of the ended game g, in the same chats.
func (tx *Tx) StartAfter(g store.Game, m match.Match) (store.Game, error) {
	// Where the bot cannot post, the new game takes over the old one's message.
	// If an earlier rematch was called off, the message is now that one's.
	holder := g
	if earlier, ok := tx.Game(g.Next); ok {
		holder = earlier
	}
	next := store.Game{Match: m}
	for _, old := range g.Boards {
		board := old
		board.Message, board.Replaced = "", nil
		if held := holder.In(old.Chat); held != nil && !tx.canPost(old) {
			board.Message, held.Message = held.Message, ""
		}
		next.Boards = append(next.Boards, board)
	}
	tx.SaveBoards(store.GameSubject(holder.ID), holder.Boards)
	return tx.StartNext(g, next)
}

// StartNext starts next, which has its boards already, and records it as the game that follows g.
func (tx *Tx) StartNext(g, next store.Game) (store.Game, error) {
	next = tx.Start(next)
	_, err := tx.ApplyQuietly(g, func(m match.Match) (match.Match, error) {
		m.Next = next.ID
		return m, nil
	})
	return next, err
}
