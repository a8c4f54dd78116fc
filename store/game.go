package store

import (
	"encoding/json"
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

// In returns the game's board in a chat, to read or change, or nil.
func (g Game) In(id chat.ID) *Board { return boardIn(g.Boards, id) }

// Platform returns the one that the game's timers wait for: that of the awaited player or,
// if they have no id, of its first board.
func (g Game) Platform() chat.Platform {
	switch id := g.Player(g.Awaited()).ID; {
	case id != "":
		return chat.UserID(id).Platform()
	case len(g.Boards) > 0:
		return g.Boards[0].Chat.Platform()
	}
	return ""
}

func decodeGame(k key, data []byte) (Game, error) {
	g, err := decodeJSON[Game](k, data)
	if err != nil {
		return Game{}, err
	}
	return g, g.validate(k.game())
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

// Game returns the game with the given id. Its deadlines allow for any outage or change
// to the clock since it was saved, and it names nobody who is being forgotten.
// A game that is [Tx.Damaged] is not found.
func (tx *Tx) Game(id match.ID) (Game, bool) {
	g, ok := tx.stored(id)
	if !ok {
		return Game{}, false
	}
	for _, e := range tx.erasures() {
		if e.covers(id) {
			g = g.without(e.who)
		}
	}
	g.Match = g.FollowClock(tx.lastHeartbeat().Behind).Excuse(tx.downtime(g))
	return g, true
}

// RecordOf returns a game's record as it is stored, or nothing. It is quick, since it does not replay the game.
func (tx *Tx) RecordOf(id match.ID) string {
	g, _ := load[struct{ Record string }](tx, games, numbered(id))
	return g.Record
}

// stored returns a game as it was saved.
func (tx *Tx) stored(id match.ID) (Game, bool) {
	k := numbered(id)
	data := tx.get(games, k)
	g, rows, ok := tx.saved.get(id, data)
	if !ok {
		g, ok = decode(tx, games, k, data, decodeGame)
	}
	// Only Save needs the rows.
	if _, known := tx.indexed[id]; ok && !known && tx.writable() {
		if rows == nil {
			rows = g.indexRows()
		}
		tx.setIndexed(id, rows)
	}
	return g, ok
}

// Add stores a new game, and returns it with its id.
func (tx *Tx) Add(g Game) Game {
	g.ID, g.Behind = match.ID(tx.sequence(games)), tx.lastHeartbeat().Behind
	tx.Save(g)
	return g
}

// Save stores a changed game, which must have been read in this transaction.
func (tx *Tx) Save(g Game) {
	if g.Stage != match.Ended {
		// It may now await somebody on another platform.
		g.Excused = tx.downtime(g)
	}
	if _, known := tx.indexed[g.ID]; !known {
		tx.stored(g.ID)
	}
	tx.exemptFromErasure(g)
	rows := g.indexRows()
	tx.replaceRows(tx.indexed[g.ID], rows)
	tx.setIndexed(g.ID, rows)
	data, err := json.Marshal(g)
	tx.fail(err)
	tx.put(games, numbered(g.ID), data)
	tx.saved.add(g, rows, data)
}

// DropGame deletes a game. Its number is not used again.
func (tx *Tx) DropGame(id match.ID) {
	if g, ok := tx.stored(id); ok {
		tx.dropShows(GameSubject(id), g.Boards)
		tx.replaceRows(tx.indexed[id], nil)
		tx.setIndexed(id, nil)
		tx.delete(games, numbered(id))
	}
}

// dropShows deletes what waits to be shown on a subject's boards, which in a parked chat could wait for ever.
func (tx *Tx) dropShows(s Subject, on []Board) {
	for _, b := range on {
		tx.delete(outbox, showKey(b.Chat, s))
	}
}

// Dropped reports whether a game has been deleted.
func (tx *Tx) Dropped(id match.ID) bool {
	return id > 0 && tx.get(games, numbered(id)) == nil && id <= match.ID(tx.lastNumber(games))
}

func (tx *Tx) checkGameID(g Game) error {
	if last := tx.bucket(games).Sequence(); g.ID > match.ID(last) {
		return fmt.Errorf("game %d would be overwritten: new games are numbered from %d", g.ID, last+1)
	}
	return nil
}

func (g Game) without(who match.Player) Game {
	if g.Names(who) {
		g.Match, g.Boards = g.Without(who), boardsWithout(g.Boards, who)
	}
	return g
}

func (tx *Tx) moveGames(from, to chat.ID) {
	for _, g := range tx.gamesUnder(byChat, named(from)) {
		g.Boards = movedBoards(g.Boards, from, to)
		tx.Save(g)
		// A tournament's table stands for its games that are played in private.
		here := func(s match.Seat) bool { return g.In(to).Reaches(s.Player) }
		if g.Stage != match.Ended && (g.Tournament == 0 || slices.ContainsFunc(g.Seats[:], here)) {
			tx.Queue(to, g.ID, Post)
		}
	}
}
