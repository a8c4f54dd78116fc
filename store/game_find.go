package store

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

func (tx *Tx) gamesUnder(b kv.Bucket, prefix kv.Key) []Game {
	var found []Game
	for k := range tx.kv.Scan(b, prefix) {
		if g, ok := tx.Game(gameOf(k)); ok {
			found = append(found, g)
		}
	}
	return found
}

// RunningOf returns a player's games and challenges that have not ended, oldest first.
func (tx *Tx) RunningOf(who match.PlayerID) []Game {
	return tx.gamesUnder(byPlayer, kv.Named(who).Name(running))
}

// UnfinishedOf is [Tx.RunningOf] with the challenges that name a player only by handle.
func (tx *Tx) UnfinishedOf(who match.Player) []Game {
	var all []Game
	for _, id := range idsOf(who) {
		all = append(all, tx.RunningOf(id)...)
	}
	return all
}

// ChallengesIn returns a chat's unanswered challenges, oldest first.
func (tx *Tx) ChallengesIn(id chat.ID) []Game {
	return tx.gamesUnder(byChat, kv.Named(id).Name(waiting))
}

// RunningIn returns the games being played in a chat, oldest first.
func (tx *Tx) RunningIn(id chat.ID) []Game {
	return tx.gamesUnder(byChat, kv.Named(id).Name(running))
}

// RunningIDsIn returns the numbers of [Tx.RunningIn], and reads no game.
func (tx *Tx) RunningIDsIn(id chat.ID) (ids []match.ID) {
	for k := range tx.kv.Scan(byChat, kv.Named(id).Name(running)) {
		ids = append(ids, gameOf(k))
	}
	return ids
}

// AnyRunningIn reports whether a game is being played in a chat.
func (tx *Tx) AnyRunningIn(id chat.ID) bool { return tx.kv.Has(byChat, kv.Named(id).Name(running)) }

// Invitation returns the challenge that a code opens.
func (tx *Tx) Invitation(code string) (Game, bool) {
	for k := range tx.kv.Scan(byCode, kv.Named(code)) {
		return tx.Game(gameOf(k))
	}
	return Game{}, false
}

// GameAt returns the game whose live board is the given message.
func (tx *Tx) GameAt(in chat.ID, message chat.MessageID) (match.ID, bool) {
	for k := range tx.kv.Scan(byMessage, kv.Named(in).Name(string(message))) {
		if !tx.erasures().hideChat(in, gameOf(k)) {
			return gameOf(k), true
		}
	}
	return 0, false
}

// AwaitingComputer returns up to limit games in which the computer is to move, oldest first.
func (tx *Tx) AwaitingComputer(limit int) []match.ID {
	var ids []match.ID
	for k := range tx.kv.Scan(byPlayer, computersTurn) {
		if ids = append(ids, gameOf(k)); len(ids) == limit {
			break
		}
	}
	return ids
}

// HasOtherMove reports whether a game besides one awaits a player's move: in the given chat, or anywhere if that is their own. It reads no game.
func (tx *Tx) HasOtherMove(who match.Player, besides match.ID, in chat.ID) bool {
	for k := range tx.kv.Scan(byMover, kv.Named(who.ID)) {
		if id := gameOf(k); id != besides && (in == PrivateChat(who) || tx.kv.Has(byChat, kv.Named(in).Name(running).Number(uint64(id)))) {
			return true
		}
	}
	return false
}
