package store

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Running games stand apart from ended ones in each index, so that finding them
// does not slow down as the archive grows.
const (
	waiting = "waiting" // a challenge; only by_chat tells it from a running game
	running = "running"
	ended   = "ended"
)

// computersTurn starts the rows of games that await the computer. It cannot clash
// with a player's id, which starts with a platform.
var computersTurn = named("computer").name("to_move")

func (g Game) entries() []entry { return entriesOf(gameIndexes, numbered(g.ID), g) }

func (g Game) chatRows(add func(key)) {
	state := running
	if g.Stage == match.Ended {
		state = ended
	} else if g.IsChallenge() {
		state = waiting
	}
	for _, b := range g.Boards {
		add(named(b.Chat).name(state))
	}
}

func (g Game) messageRows(add func(key)) {
	for _, b := range g.Boards {
		if b.Message != "" {
			add(named(b.Chat).name(string(b.Message)))
		}
	}
}

func (g Game) playerRows(add func(key)) {
	for _, seat := range g.Seats {
		id := seat.Player.ID
		if id == "" && seat.Player.Handle != "" && len(g.Boards) > 0 {
			id = handleID(g.Boards[0].Chat.Platform(), seat.Player.Handle)
		}
		switch {
		case id == "":
		case g.Stage == match.Ended:
			// The time is inverted, so that the latest sorts first.
			add(named(id).name(ended).number(^uint64(g.Changed.UnixNano())))
		default:
			add(named(id).name(running))
		}
	}
	if g.AwaitsComputer() {
		add(computersTurn)
	}
}

// dueRows adds Behind, so that a clock that is set back leaves every row in time.
func (g Game) dueRows(add func(key)) {
	if due := g.Due(); !due.IsZero() {
		add(numbered(uint64(due.Add(g.Behind).UnixNano())))
	}
}

func (g Game) codeRows(add func(key)) {
	if g.Code != "" {
		add(named(g.Code))
	}
}

// handleID stands in for the id of somebody who was challenged by handle alone.
func handleID(on chat.Platform, handle string) match.PlayerID {
	return match.PlayerID(on.User("@" + strings.ToLower(handle)))
}

// idsOf returns each name under which a player's games are indexed.
func idsOf(who match.Player) []match.PlayerID {
	if who.Handle == "" {
		return []match.PlayerID{who.ID}
	}
	return []match.PlayerID{who.ID, handleID(chat.UserID(who.ID).Platform(), who.Handle)}
}

// noteIndexed records the rows of a game that has just been read, unless they are known.
func (tx *Tx) noteIndexed(id match.ID, entries []entry) {
	if _, known := tx.indexed[id]; !known {
		tx.setIndexed(id, entries)
	}
}

func (tx *Tx) setIndexed(id match.ID, entries []entry) {
	if tx.indexed == nil {
		tx.indexed = map[match.ID][]entry{}
	}
	if tx.attempts > 0 {
		old, known := tx.indexed[id]
		tx.undo = append(tx.undo, func() error {
			if tx.indexed[id] = old; !known {
				delete(tx.indexed, id)
			}
			return nil
		})
	}
	tx.indexed[id] = entries
}

func (tx *Tx) gamesUnder(b bucket, prefix key) []Game {
	var found []Game
	for k := range tx.scan(b, prefix) {
		if g, ok := tx.Game(k.game()); ok {
			found = append(found, g)
		}
	}
	return found
}

// RunningOf returns a player's games and challenges that have not ended, oldest first.
func (tx *Tx) RunningOf(who match.PlayerID) []Game {
	return tx.gamesUnder(byPlayer, named(who).name(running))
}

// AllOf returns every game and challenge that names a player, by id or by handle.
func (tx *Tx) AllOf(who match.Player) []Game {
	var all []Game
	for _, id := range idsOf(who) {
		all = append(all, tx.gamesUnder(byPlayer, named(id))...)
	}
	return slices.DeleteFunc(all, func(g Game) bool { return !g.Has(who) })
}

// UnfinishedOf returns those of [Tx.AllOf] that have not ended, and reads no others.
func (tx *Tx) UnfinishedOf(who match.Player) []Game {
	var all []Game
	for _, id := range idsOf(who) {
		all = append(all, tx.RunningOf(id)...)
	}
	return all
}

// ChallengesIn returns a chat's unanswered challenges, oldest first.
func (tx *Tx) ChallengesIn(id chat.ID) []Game {
	return tx.gamesUnder(byChat, named(id).name(waiting))
}

// RunningIn returns the games being played in a chat, oldest first.
func (tx *Tx) RunningIn(id chat.ID) []Game {
	return tx.gamesUnder(byChat, named(id).name(running))
}

// RunningIDsIn returns the numbers of [Tx.RunningIn], and reads no game.
func (tx *Tx) RunningIDsIn(id chat.ID) (ids []match.ID) {
	for k := range tx.scan(byChat, named(id).name(running)) {
		ids = append(ids, k.game())
	}
	return ids
}

// AnyRunningIn reports whether a game is being played in a chat.
func (tx *Tx) AnyRunningIn(id chat.ID) bool { return tx.has(byChat, named(id).name(running)) }

// LatestOf returns the game that a player finished last: in the given chat, or
// anywhere if that is empty. Challenges that never started do not count.
func (tx *Tx) LatestOf(who match.PlayerID, in chat.ID) (Game, bool) {
	erasing := tx.erasures()
	for k := range tx.scan(byPlayer, named(who).name(ended)) {
		if erasing.hide(who, k.game()) {
			continue
		}
		if in != "" && !tx.has(byChat, named(in).name(ended).number(uint64(k.game()))) {
			continue
		}
		if g, ok := tx.Game(k.game()); ok && !g.Started.IsZero() {
			return g, true
		}
	}
	return Game{}, false
}

// Invitation returns the challenge that a code opens.
func (tx *Tx) Invitation(code string) (Game, bool) {
	for k := range tx.scan(byCode, named(code)) {
		return tx.Game(k.game())
	}
	return Game{}, false
}

// ShownAt returns the game whose live board is the given message.
func (tx *Tx) ShownAt(in chat.ID, message chat.MessageID) (match.ID, bool) {
	for k := range tx.scan(byMessage, named(in).name(string(message))) {
		if !tx.erasures().hideChat(in, k.game()) {
			return k.game(), true
		}
	}
	return 0, false
}

// AwaitingComputer returns up to limit games in which the computer is to move, oldest first.
func (tx *Tx) AwaitingComputer(limit int) []match.ID {
	var ids []match.ID
	for k := range tx.scan(byPlayer, computersTurn) {
		if ids = append(ids, k.game()); len(ids) == limit {
			break
		}
	}
	return ids
}
