package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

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
