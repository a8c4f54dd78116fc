package store

import (
	"errors"
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// Game is a match and the chats in which it is followed.
type Game struct {
	match.Match
	Boards []Board `json:"boards"`
}

// In returns the game's board in a chat, to read or change, or nil.
func (g Game) In(id chat.ID) *Board { return boardIn(g.Boards, id) }

// Platform returns the platform whose outages stop the game's clock: the awaited player's or,
// if they have no id, that of the first board.
func (g Game) Platform() chat.Platform {
	switch id := g.Player(g.Awaited()).ID; {
	case id != "":
		return chat.UserID(id).Platform()
	case len(g.Boards) > 0:
		return g.Boards[0].Chat.Platform()
	}
	return ""
}

var games = &kv.Kind[Game]{
	Bucket: "games", Noun: "game", Required: true, Validate: Game.validate, Clone: Game.clone,
	Indexes: []kv.Index[Game]{
		{Bucket: byChat, Version: 1, Rows: Game.chatRows},
		{Bucket: byMessage, Version: 1, Rows: Game.messageRows},
		{Bucket: byPlayer, Version: 1, Rows: Game.playerRows},
		{Bucket: byDue, Version: 1, Rows: Game.dueRows},
		{Bucket: byCode, Version: 1, Rows: Game.codeRows},
		{Bucket: byResult, Version: 1, Rows: Game.resultRows},
		{Bucket: byKind, Version: 1, Rows: Game.kindRows},
		{Bucket: byMover, Version: 1, Rows: Game.moverRows},
		{Bucket: byFriend, Version: 1, Rows: Game.friendRows},
	},
}

// gameOf returns the game with which a key ends.
func gameOf(k kv.Key) match.ID { return match.ID(k.LastNumber()) }

// clone copies the boards, which callers change in place. A match is never so changed.
func (g Game) clone() Game {
	g.Boards = slices.Clone(g.Boards)
	for i := range g.Boards {
		g.Boards[i].Replaced = slices.Clone(g.Boards[i].Replaced)
		g.Boards[i].Away = slices.Clone(g.Boards[i].Away)
	}
	return g
}

func (g Game) validate(k kv.Key) error {
	switch {
	case g.ID != gameOf(k):
		return fmt.Errorf("it calls itself %d", g.ID)
	case !slices.Contains([]match.Stage{match.Choosing, match.Open, match.Playing, match.Ended}, g.Stage):
		return fmt.Errorf("no such stage as %q", g.Stage)
	case g.Game.IsZero() && (g.Stage == match.Open || g.Stage == match.Playing || !g.Started.IsZero()):
		return fmt.Errorf("it is %s but has no record", g.Stage)
	case max(g.Notify, g.Challenger, g.Offer.By, g.Intent.By) > engine.North:
		return errors.New("it names a third side")
	case min(g.Seats[0].Seen, g.Seats[1].Seen) < 0:
		return errors.New("a player has seen fewer than no moves")
	case g.FirstUnshownMove < 0 || g.FirstUnshownMove > g.Game.Len():
		return fmt.Errorf("no such move as %d", g.FirstUnshownMove)
	}
	return nil
}

// Game returns the game with the given id. Its deadlines allow for any outage or change
// to the clock since it was saved, and it names nobody who is being forgotten.
// A game that is [Tx.Damaged] is not found.
func (tx *Tx) Game(id match.ID) (Game, bool) {
	g, ok := games.Load(tx, kv.Numbered(id))
	if !ok {
		return Game{}, false
	}
	for _, e := range tx.erasures() {
		if e.covers(id) {
			g = g.without(e.who)
		}
	}
	beat := tx.heartbeat()
	g.Match = g.ShiftForClockChange(beat.ClockSetBack).AddDowntime(beat.downtime(g))
	return g, true
}

// RecordOf returns a game's record as it is stored, or nothing. It is quick, since it does not replay the game.
func (tx *Tx) RecordOf(id match.ID) string {
	unreplayed := kv.Kind[struct{ Record string }]{Bucket: games.Bucket, Noun: games.Noun}
	g, _ := unreplayed.Load(tx, kv.Numbered(id))
	return g.Record
}

// AddGame stores a new game, and returns it with its id.
func (tx *Tx) AddGame(g Game) Game {
	g.ID, g.ClockSetBack = match.ID(games.NextNumber(tx)), tx.heartbeat().ClockSetBack
	tx.SaveGame(g)
	return g
}

// SaveGame stores a changed game, which must have been read in this transaction.
func (tx *Tx) SaveGame(g Game) {
	if g.Stage != match.Ended {
		// It may now await somebody on another platform.
		g.Downtime = tx.heartbeat().downtime(g)
	}
	tx.exemptFromErasure(g)
	games.Save(tx, kv.Numbered(g.ID), g)
	if tx.tookTimer {
		tx.restoreTimer(g, nil)
	}
}

// DropGame deletes a game. Its number is not used again.
func (tx *Tx) DropGame(id match.ID) {
	if _, ok := games.Load(tx, kv.Numbered(id)); ok {
		tx.DropShows(GameSubject(id))
		games.Remove(tx, kv.Numbered(id))
	}
}

// Dropped reports whether a game has been deleted.
func (tx *Tx) Dropped(id match.ID) bool {
	return id > 0 && tx.kv.Get(games.Bucket, kv.Numbered(id)) == nil && id <= match.ID(tx.kv.LastNumber(games.Bucket))
}

func (g Game) without(who match.Player) Game {
	if g.Names(who) {
		g.Match, g.Boards = g.Without(who), boardsWithout(g.Boards, who)
	}
	return g
}

func moveGames(tx *Tx, from, to chat.ID) {
	for _, g := range tx.gamesUnder(byChat, kv.Named(from)) {
		g.Boards = movedBoards(g.Boards, from, to)
		tx.SaveGame(g)
		// An overview, such as a tournament's table, stands for its games that are played in private.
		here := func(s match.Seat) bool { return g.In(to).Reaches(s.Player) }
		if g.Stage != match.Ended && (g.Conditions().Overview.IsZero() || slices.ContainsFunc(g.Seats[:], here)) {
			tx.Queue(to, GameSubject(g.ID), Post)
		}
	}
}

// PrivateBoards returns a new board for each player, in their private chat.
func (g Game) PrivateBoards() (all []Board) {
	for _, seat := range g.Seats {
		all = append(all, Board{Chat: PrivateChat(seat.Player), Player: seat.Player.ID})
	}
	return all
}
