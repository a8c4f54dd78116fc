package store

import (
	"time"

	"mancalabot/engine/match"
)

// EndedSince returns up to limit of a player's games and challenges that ended after a time, latest first.
func (tx *Tx) EndedSince(who match.PlayerID, since time.Time, limit int) (found []Game) {
	for k := range tx.scan(byPlayer, named(who).name(ended)) {
		g, ok := tx.Game(k.game())
		if len(found) == limit || ok && !g.Changed.After(since) {
			break
		}
		if ok && g.Has(match.Player{ID: who}) {
			found = append(found, g)
		}
	}
	return found
}
