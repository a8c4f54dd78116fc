package store

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// entry is one row of an index. Every row is derived from a game, and its key
// ends in that game's id.
type entry struct {
	bucket bucket
	key    string
}

// Running games stand apart from ended ones in each index, so that finding them
// does not slow down as the archive grows.
const (
	waiting = "waiting" // a challenge; only by_chat tells it from a running game
	running = "running"
	ended   = "ended"
)

// computersTurn is no player's key, since their ids name a platform.
var computersTurn = named("computer").name("to_move")

func (g Game) entries() []entry {
	entries := make([]entry, 0, 6)
	add := func(b bucket, k key) {
		entries = append(entries, entry{b, string(k.number(uint64(g.ID)))})
	}
	state := running
	if g.Stage == match.Ended {
		state = ended
	}
	for _, b := range g.Boards {
		if g.IsChallenge() {
			add(byChat, named(b.Chat).name(waiting))
		} else {
			add(byChat, named(b.Chat).name(state))
		}
		if b.Message != "" {
			add(byMessage, named(b.Chat).name(string(b.Message)))
		}
	}
	for _, seat := range g.Seats {
		id := seat.Player.ID
		if id == "" && seat.Player.Handle != "" && len(g.Boards) > 0 {
			id = handleID(g.Boards[0].Chat.Platform(), seat.Player.Handle)
		}
		if id == "" {
			continue
		}
		k := named(id).name(state)
		if state == ended {
			// Latest first.
			k = k.number(^uint64(g.Changed.UnixNano()))
		}
		add(byPlayer, k)
	}
	if due := g.Due(); !due.IsZero() {
		add(byDue, numbered(uint64(due.UnixNano())))
	}
	if g.AwaitsComputer() {
		add(byPlayer, computersTurn)
	}
	if g.Code != "" {
		add(byCode, named(g.Code))
	}
	for _, k := range g.resultKeys() {
		add(byResult, k)
	}
	return entries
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

// replaceRows writes only the index rows that differ: each one touched dirties a page.
func (tx *Tx) replaceRows(old, entries []entry) {
	for _, e := range old {
		if !slices.Contains(entries, e) {
			tx.delete(e.bucket, key(e.key))
		}
	}
	for _, e := range entries {
		if !slices.Contains(old, e) {
			tx.put(e.bucket, key(e.key), []byte{})
		}
	}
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

// LatestOf returns the game that a player finished last: in the given chat, or
// anywhere if that is empty. Challenges that never started do not count.
func (tx *Tx) LatestOf(who match.PlayerID, in chat.ID) (Game, bool) {
	for k := range tx.scan(byPlayer, named(who).name(ended)) {
		if in != "" && !tx.has(byChat, named(in).name(ended).number(uint64(k.game()))) {
			continue
		}
		if g, ok := tx.Game(k.game()); ok && !g.Started.IsZero() {
			return g, true
		}
	}
	return Game{}, false
}

func (tx *Tx) has(b bucket, k key) bool {
	for range tx.scan(b, k) {
		return true
	}
	return false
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
		return k.game(), true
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
