package store

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// maxHistoryRows bounds the work of one page, since challenges that came to nothing lie among the games.
const maxHistoryRows = 200

// FinishedOf returns up to limit of the games that a player has finished, newest first. The page
// starts at the game from, or at the newest if that is zero. The next page starts at next, which is zero if there is none.
func (tx *Tx) FinishedOf(who match.PlayerID, from match.ID, limit int) (page []Game, next match.ID) {
	prefix := kv.Named(who).Name(ended)
	start := prefix
	if g, ok := tx.Game(from); ok && g.Stage == match.Ended {
		g.playerRows(func(row kv.Key) {
			if row.FirstName() == string(who) {
				start = row.Number(uint64(from))
			}
		})
	}
	hidden, rows := tx.erasures(), 0
	for k := range tx.kv.ScanFrom(byPlayer, prefix, start) {
		if rows++; rows > maxHistoryRows {
			return page, gameOf(k)
		}
		if hidden.hide(who, gameOf(k)) {
			continue
		}
		if g, ok := tx.Game(gameOf(k)); ok && !g.Started.IsZero() {
			if len(page) == limit {
				return page, g.ID
			}
			page = append(page, g)
		}
	}
	return page, 0
}

// FinishedIn is [Tx.FinishedOf] for a chat's games, by their numbers. It leaves out games between strangers.
func (tx *Tx) FinishedIn(in chat.ID, from match.ID, limit int) (page []Game, next match.ID) {
	rows := 0
	for id := range tx.endedIn(in, cmp.Or(from, match.ID(tx.kv.LastNumber(games.Bucket)))) {
		if rows++; rows > maxHistoryRows {
			return page, id
		}
		if g, ok := tx.Game(id); ok && !g.Started.IsZero() && !g.FromSeek {
			if len(page) == limit {
				return page, id
			}
			page = append(page, g)
		}
	}
	return page, 0
}

// endedIn yields a chat's ended games from a number down. An index can only be scanned upwards, so it reads ever wider ranges.
func (tx *Tx) endedIn(in chat.ID, from match.ID) iter.Seq[match.ID] {
	prefix := kv.Named(in).Name(ended)
	return func(yield func(match.ID) bool) {
		for top, width := from, match.ID(16); top > 0; width *= 2 {
			below := top - min(top, width)
			var ids []match.ID
			for k := range tx.kv.ScanFrom(byChat, prefix, prefix.Number(uint64(below+1))) {
				if gameOf(k) > top {
					break
				}
				ids = append(ids, gameOf(k))
			}
			for _, id := range slices.Backward(ids) {
				if !yield(id) {
					return
				}
			}
			top = below
		}
	}
}

// IsFirstOfKind reports whether a player had finished no other game of m's kind, whatever its house rules.
// It still holds once m has ended.
func (tx *Tx) IsFirstOfKind(m match.Match, who match.PlayerID) bool {
	for k := range tx.kv.Scan(byKind, kv.Named(who).Name(m.Game.Ruleset().Name())) {
		if gameOf(k) != m.ID && !tx.erasures().hide(who, gameOf(k)) {
			return false
		}
	}
	return true
}

// maxLatestRows is how far back [Tx.LatestOf] looks. docs/operating.md states it.
const maxLatestRows = 1000

// LatestOf returns the game that a player finished last: in the given chat, or
// anywhere if that is empty. Challenges that never started do not count.
func (tx *Tx) LatestOf(who match.PlayerID, in chat.ID) (Game, bool) {
	var latest match.ID
	// The search can be long, and a game that ends during it may as well have ended afterwards.
	tx.kv.Unchecked(func() {
		hidden, rows := tx.erasures(), 0
		for k := range tx.kv.Scan(byPlayer, kv.Named(who).Name(ended)) {
			if rows++; rows > maxLatestRows {
				return
			}
			if hidden.hide(who, gameOf(k)) || in != "" && !tx.kv.Has(byChat, kv.Named(in).Name(ended).Number(uint64(gameOf(k)))) {
				continue
			}
			if g, ok := tx.Game(gameOf(k)); ok && !g.Started.IsZero() {
				latest = g.ID
				return
			}
		}
	})
	return tx.Game(latest)
}

// EndedSince returns up to limit of a player's games and challenges that ended after a time, latest first.
func (tx *Tx) EndedSince(who match.PlayerID, since time.Time, limit int) (found []Game) {
	for k := range tx.kv.Scan(byPlayer, kv.Named(who).Name(ended)) {
		g, ok := tx.Game(gameOf(k))
		if len(found) == limit || ok && !g.Changed.After(since) {
			break
		}
		if ok && g.Has(match.Player{ID: who}) {
			found = append(found, g)
		}
	}
	return found
}

// Friends yields each friend of a player's, with the latest game between them, latest first. It looks
// as far back as [Tx.LatestOf], among games between friends, and reads none of them.
func (tx *Tx) Friends(who match.PlayerID) iter.Seq2[match.PlayerID, match.ID] {
	return func(yield func(match.PlayerID, match.ID) bool) {
		hidden, rows, seen := tx.erasures(), 0, map[match.PlayerID]bool{}
		for k := range tx.kv.Scan(byFriend, kv.Named(who)) {
			if rows++; rows > maxLatestRows {
				return
			}
			friend := match.PlayerID(k.AfterNames(1)[8:].FirstName())
			if seen[friend] || hidden.hide(who, gameOf(k)) || hidden.hide(friend, gameOf(k)) {
				continue
			}
			if seen[friend] = true; !yield(friend, gameOf(k)) {
				return
			}
		}
	}
}
