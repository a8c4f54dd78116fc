package simulation

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/bottest/fakechat"
)

var (
	seeds     = flag.Uint64("seeds", 10, "how many seeds to simulate")
	firstSeed = flag.Uint64("seed", 1, "the first seed")
)

func TestThePromiseHolds(t *testing.T) {
	path, total := fakechat.StorePath(t), map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		w := simulate(t, path, seed, plant{})
		if w.err != nil {
			t.Errorf("-seed %d -seeds 1: %v", seed, w.err)
		}
		if *seeds == 1 {
			t.Log(strings.Join(w.trace, "\n"))
		}
		for what, n := range w.tally {
			total[what] += n
		}
	}
	for _, what := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%9d %s", total[what], what)
	}
	// People who no longer understand the screen would break no invariant.
	for _, what := range []string{"moves", "refusals", "crashes", "calls"} {
		if *seeds >= 10 && total[what] < int(*seeds) {
			t.Errorf("only %d %s in %d seeds", total[what], what, *seeds)
		}
	}
	if *seeds >= 200 {
		checkMix(t, total, int(*seeds*floorPer200/200))
	}
}

// floorPer200 is well under the rarest deed's usual count, so that any range of seeds should reach it.
const floorPer200 = 15

// outcomes are counted by the invariants, and no one deed brings them about.
var outcomes = []string{
	"computer's moves", "forced moves", "planned moves", "games rated",
	"endings: played_out", "endings: draw_agreed", "endings: lapsed", "endings: abandoned",
}

// checkMix requires that every deed, mishap and outcome, and all else that is counted, reaches a floor.
func checkMix(t *testing.T, total map[string]int, floor int) {
	t.Helper()
	names := slices.AppendSeq(slices.Clone(outcomes), maps.Keys(total))
	for _, d := range slices.Concat(deeds, mishaps) {
		names = append(names, d.name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if total[name] < floor {
			t.Errorf("%q happened %d times, want at least %d", name, total[name], floor)
		}
	}
}

func TestASeedRepeatsItself(t *testing.T) {
	path := fakechat.StorePath(t)
	if first, second := simulate(t, path, 3, plant{}), simulate(t, path, 3, plant{}); !slices.Equal(first.trace, second.trace) {
		t.Error("two runs of one seed differ")
	}
}
