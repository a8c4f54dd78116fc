package store

import (
	"errors"
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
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
	// Player is the one who follows the game here, where the other does so elsewhere.
	Player match.PlayerID `json:"player,omitempty"`
	// Guest is set in a chat that the bot is not a member of.
	Guest bool `json:"guest,omitempty"`
	// Message is the live board. It is empty until one has been posted.
	Message chat.MessageID `json:"message,omitempty"`
	// Spent are earlier boards that have yet to be cleared away.
	Spent []chat.MessageID `json:"spent,omitempty"`
}

// maxSpent bounds Spent in a chat where clearing away keeps failing.
const maxSpent = 8

// Place returns where the board is posted.
func (b *Board) Place() chat.Place { return chat.Place{Chat: b.Chat, Thread: b.Thread} }

// Reaches reports whether who follows the game in this chat.
func (b *Board) Reaches(who match.Player) bool { return b.Player == "" || b.Player == who.ID }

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
	case max(g.For, g.Challenger, g.Offer.By, g.Intent.By) > engine.North:
		return errors.New("it names a third side")
	case min(g.Seats[0].Seen, g.Seats[1].Seen) < 0:
		return errors.New("a player has seen fewer than no moves")
	case g.Untold < 0 || g.Untold > g.Game.Len():
		return fmt.Errorf("no such move as %d", g.Untold)
	}
	return nil
}

// Game returns the game with the given id. Its timers allow for the bot's downtime.
func (tx *Tx) Game(id match.ID) (Game, bool) {
	g, ok := tx.stored(id)
	if ok {
		g.Match = g.Excuse(tx.lastHeartbeat().Down)
	}
	return g, ok
}

func (tx *Tx) stored(id match.ID) (Game, bool) {
	data := tx.get(games, numbered(id))
	if g, entries, ok := tx.saved.get(id, data); ok {
		tx.noteIndexed(id, entries)
		return g, true
	}
	g, ok := decode[Game](tx, games, numbered(id), data)
	if !ok {
		return Game{}, false
	}
	if err := g.validate(id); err != nil {
		tx.fail(fmt.Errorf("game %d is damaged: %w", id, err))
		return Game{}, false
	}
	tx.noteIndexed(id, g.entries())
	return g, true
}

// Add stores a new game, and returns it with its id.
func (tx *Tx) Add(g Game) Game {
	g.ID, g.Excused = match.ID(tx.sequence(games)), tx.lastHeartbeat().Down
	tx.Save(g)
	return g
}

// Save stores a changed game.
func (tx *Tx) Save(g Game) {
	if _, known := tx.indexed[g.ID]; !known {
		tx.stored(g.ID)
	}
	entries := g.entries()
	tx.replaceRows(tx.indexed[g.ID], entries)
	tx.setIndexed(g.ID, entries)
	tx.saved.add(g, entries, save(tx, games, numbered(g.ID), g))
}
