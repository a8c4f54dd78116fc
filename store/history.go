package store

import "mancalabot/engine/match"

// maxHistoryRows bounds the work of one page, since challenges that came to nothing lie among the games.
const maxHistoryRows = 200

// FinishedOf returns up to limit of the games that a player has finished, newest first. The page
// starts at the game from, or at the newest if that is zero. The next page starts at next, which is zero if there is none.
func (tx *Tx) FinishedOf(who match.PlayerID, from match.ID, limit int) (page []Game, next match.ID) {
	prefix := named(who).name(ended)
	start := prefix
	if g, ok := tx.Game(from); ok && g.Stage == match.Ended {
		g.playerRows(func(row key) {
			if row.firstName() == string(who) {
				start = row.number(uint64(from))
			}
		})
	}
	erasing, rows := tx.erasures(), 0
	for k := range tx.scanFrom(byPlayer, prefix, start) {
		if rows++; rows > maxHistoryRows {
			return page, k.game()
		}
		if erasing.hide(who, k.game()) {
			continue
		}
		if g, ok := tx.Game(k.game()); ok && !g.Started.IsZero() {
			if len(page) == limit {
				return page, g.ID
			}
			page = append(page, g)
		}
	}
	return page, 0
}
