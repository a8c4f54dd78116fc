package simulation

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
)

var (
	seeds     = flag.Uint64("seeds", usualSeeds, "how many seeds to simulate")
	firstSeed = flag.Uint64("seed", 1, "the first seed")
)

const usualSeeds = 15

// simulateSeeds plays the seeds that the flags ask for, and returns how often each thing happened.
func simulateSeeds(t *testing.T, play scenario) map[string]int {
	rig, total := newRig(t), map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		sim := simulate(rig, seed, play, plantedFault{})
		if sim.err != nil {
			t.Errorf("-seed %d -seeds 1: %v", seed, sim.err)
		}
		if *seeds == 1 {
			t.Log(strings.Join(sim.trace, "\n"))
		}
		for what, n := range sim.counts {
			total[what] += n
		}
	}
	for _, what := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%9d %s", total[what], what)
	}
	return total
}

// wantAtLeast guards against people who no longer understand the screen, and so break no invariant.
func wantAtLeast(t *testing.T, floor uint64, total map[string]int, names ...string) {
	t.Helper()
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if *seeds >= usualSeeds && total[name] < int(floor) {
			t.Errorf("%q happened %d times, want at least %d", name, total[name], floor)
		}
	}
}

func TestEverydayUseKeepsTheInvariants(t *testing.T) {
	total := simulateSeeds(t, everyday)
	wantAtLeast(t, *seeds, total, "moves", "refusals", "crashes", "calls")
	if *seeds < 200 {
		return
	}
	// The invariants count these, and no one action brings them about.
	names := []string{
		"computer's moves", "forced moves", "planned moves", "games rated",
		"endings: played_out", "endings: draw_agreed", "endings: lapsed", "endings: abandoned",
	}
	for _, d := range slices.Concat(actions, disruptions) {
		names = append(names, d.name)
	}
	// This is well under the rarest action's usual count, so that any range of seeds should reach it.
	const floorPer200 = 15
	wantAtLeast(t, *seeds*floorPer200/200, total, slices.AppendSeq(names, maps.Keys(total))...)
}

func TestTournamentsEndWithEveryResultCountedOnce(t *testing.T) {
	wantAtLeast(t, 1, simulateSeeds(t, wholeTournament),
		"games", "games rated", "crashes", "forfeits", "late joins", "withdraw", "remove a player", "be forgotten", "repeat an event",
		"starts on time", "entrants reminded", "pause", "change the clock", "correct a result", "matches for third place", "next weeks")
}

func TestASeedRepeatsItself(t *testing.T) {
	rig := newRig(t)
	for _, play := range []scenario{everyday, wholeTournament} {
		if first, second := simulate(rig, 3, play, plantedFault{}), simulate(rig, 3, play, plantedFault{}); !slices.Equal(first.trace, second.trace) {
			t.Error("two runs of one seed differ")
		}
	}
}

// A row is not enough: the command must reach the bot.
func TestEveryCommandIsSimulated(t *testing.T) {
	const maxSeeds = 100
	rig, missing, untried := newRig(t), bot.Commands(), slices.Clone(actions)
	for seed := uint64(1); seed <= maxSeeds && len(missing) > 0; seed++ {
		simulate(rig, seed, func(sim *simulator) {
			sim.addEverydayGroups()
			for i := 0; i < everydaySteps && len(missing) > 0; i++ {
				// Each action is done at its first chance, so that rare ones take few seeds.
				untried = slices.DeleteFunc(untried, func(d action) bool { return d.do(sim, pick(sim, sim.groups)) })
				sim.everydayStep()
				missing = slices.DeleteFunc(missing, func(c chat.Command) bool { return sim.counts["/"+c.Name] > 0 })
			}
		}, plantedFault{})
	}
	for _, c := range missing {
		t.Errorf("nobody sent /%s in %d seeds: give it a row in actions", c.Name, maxSeeds)
	}
}
