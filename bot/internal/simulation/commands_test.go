package simulation

import (
	"slices"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
)

// A row is not enough: the command must reach the bot.
func TestEveryCommandIsSimulated(t *testing.T) {
	const patience = 100
	path, missing := storePath(t), bot.Commands()
	for seed := uint64(1); seed <= patience && len(missing) > 0; seed++ {
		tally := simulate(t, path, seed, plant{}).tally
		missing = slices.DeleteFunc(missing, func(c chat.Command) bool { return tally["/"+c.Name] > 0 })
	}
	for _, c := range missing {
		t.Errorf("nobody sent /%s in %d seeds: give it a row in deeds", c.Name, patience)
	}
}
