package store

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Game is a match and the chats in which it is followed.
type Game struct {
	match.Match
	Boards []Board `json:"boards"`
}

// Board is a game's presence in one chat.
type Board struct {
	Chat   chat.ID       `json:"chat"`
	Thread chat.ThreadID `json:"thread,omitempty"`
	// Message is the live board. It is empty until one has been posted.
	Message chat.MessageID `json:"message,omitempty"`
	// Spent are earlier boards that have yet to be cleared away.
	Spent []chat.MessageID `json:"spent,omitempty"`
}

// maxSpent bounds Spent in a chat where clearing away keeps failing.
const maxSpent = 8

// Place returns where the board is posted.
func (b *Board) Place() chat.Place { return chat.Place{Chat: b.Chat, Thread: b.Thread} }

// Adopt makes id the live board, and the one before it spent.
func (b *Board) Adopt(id chat.MessageID) {
	old := b.Message
	b.Message = id
	b.Cleared(id)
	b.Retire(old)
}

// Retire marks id as spent, unless it is the live board.
func (b *Board) Retire(id chat.MessageID) {
	if id != "" && id != b.Message && !slices.Contains(b.Spent, id) {
		b.Spent = append(b.Spent[max(0, len(b.Spent)-maxSpent+1):], id)
	}
}

// Cleared forgets a spent board.
func (b *Board) Cleared(id chat.MessageID) {
	b.Spent = slices.DeleteFunc(b.Spent, func(spent chat.MessageID) bool { return spent == id })
}

// In returns the game's board in a chat, to read or change, or nil.
func (g Game) In(id chat.ID) *Board {
	for i := range g.Boards {
		if g.Boards[i].Chat == id {
			return &g.Boards[i]
		}
	}
	return nil
}

// validate rejects what no release writes, so that damage is an error here and
// not a panic further on.
func (g Game) validate(id match.ID) error {
	switch {
	case g.ID != id:
		return fmt.Errorf("it calls itself %d", g.ID)
	case !slices.Contains([]match.Stage{match.Choosing, match.Open, match.Playing, match.Ended}, g.Stage):
		return fmt.Errorf("no such stage as %q", g.Stage)
	case g.Game.IsZero() && (g.Stage == match.Open || g.Stage == match.Playing || !g.Started.IsZero()):
		return fmt.Errorf("it is %s but has no record", g.Stage)
	case int(g.By) >= len(g.Seats):
		return fmt.Errorf("no such side as %d", g.By)
	case g.Untold < 0 || g.Untold > g.Game.Len():
		return fmt.Errorf("no such move as %d", g.Untold)
	}
	return nil
}

// Game returns the game with the given id.
func (tx *Tx) Game(id match.ID) (Game, bool) {
	g, ok := load[Game](tx, games, numbered(id))
	if !ok {
		return Game{}, false
	}
	if err := g.validate(id); err != nil {
		tx.fail(fmt.Errorf("game %d is damaged: %w", id, err))
		return Game{}, false
	}
	tx.remember(id, g.entries())
	return g, true
}

// Add stores a new game, and returns it with its id.
func (tx *Tx) Add(g Game) Game {
	g.ID = match.ID(tx.sequence(games))
	tx.Save(g)
	return g
}

// Save stores a changed game.
func (tx *Tx) Save(g Game) {
	if _, known := tx.indexed[g.ID]; !known {
		tx.Game(g.ID)
	}
	tx.reindex(g.ID, g.entries())
	save(tx, games, numbered(g.ID), g)
}
