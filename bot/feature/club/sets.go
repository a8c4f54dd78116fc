package club

import (
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// startNextSet goes on with a match of sets that is not yet decided.
func startNextSet(tx *play.Tx, g store.Game) error {
	if !g.HasNextSet() {
		return nil
	}
	_, err := tx.StartAfter(g, g.NextSet(tx.Now))
	return err
}

func shuffle(tx *play.Tx, m match.Match) match.Match { return m.Shuffled(tx.Random) }
