package computer

import (
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// budget is what one search may spend.
type budget struct {
	nodes uint64
	time  time.Duration
}

// budgetFor enlarges the usual budget where a proof is often just beyond it. A search
// that finds its proof stops there, so only the hard positions take longer.
func (c *Computer) budgetFor(g engine.Game, usual budget) budget {
	if c.pool.HasTables() && search.HasBook(g.Ruleset()) {
		return budget{search.ProofBudget(usual.nodes), 3 * usual.time}
	}
	return usual
}
