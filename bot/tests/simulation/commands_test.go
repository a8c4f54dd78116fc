package simulation

import (
	"slices"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/chat"
)

// A row is not enough: the command must reach the bot.
func TestEveryCommandIsSimulated(t *testing.T) {
	const maxSeeds = 100
	path, missing, untried := fakechat.StorePath(t), bot.Commands(), slices.Clone(deeds)
	for seed := uint64(1); seed <= maxSeeds && len(missing) > 0; seed++ {
		w := newWorld(t, path, seed, plant{})
		for i := 0; i < steps && len(missing) > 0; i++ {
			// Each deed is done at its first chance, so that rare ones take few seeds.
			untried = slices.DeleteFunc(untried, func(d deed) bool { return d.do(w, pick(w, w.groups)) })
			w.step()
			missing = slices.DeleteFunc(missing, func(c chat.Command) bool { return w.tally["/"+c.Name] > 0 })
		}
		w.remove()
	}
	for _, c := range missing {
		t.Errorf("nobody sent /%s in %d seeds: give it a row in deeds", c.Name, maxSeeds)
	}
}
