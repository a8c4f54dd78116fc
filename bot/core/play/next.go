package play

import (
	"mancalabot/engine/match"
	"mancalabot/store"
)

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
