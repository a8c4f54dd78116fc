//go:build !race

package search

import (
	"flag"
	"math/rand/v2"
	"testing"

	"mancalabot/engine"
)

func checkEndings(t *testing.T, rules engine.Ruleset, counters, positions int) (checked int) {
	s, random := New(16), rand.New(rand.NewPCG(uint64(counters), 2))
	for range positions {
		g := scattered(rules, counters, random)
		oracle := minimax{rules, map[engine.Position]int{}}
		if checkExact(t, g, must(s.Best(t.Context(), g, Limits{Nodes: 5_000_000})),
			func(g engine.Game) (int, bool) { return oracle.southLead(g.Position()) }) {
			checked++
		}
	}
	return checked
}

func TestMangalaEndingsAreSolved(t *testing.T) {
	for counters := 1; counters <= 8; counters++ {
		if n := checkEndings(t, parse("mangala").Ruleset(), counters, 8); n < 8 {
			t.Errorf("%d counters: only %d positions could be checked", counters, n)
		}
	}
}

var thirteen = flag.Int("thirteen", 0, "how many positions of 13 stones to check against minimax")

func TestThirteenStonesAreSolved(t *testing.T) {
	if *thirteen == 0 {
		t.Skip("slow; give -thirteen N")
	}
	t.Logf("%d of %d could be checked", checkEndings(t, parse("mangala").Ruleset(), 13, *thirteen), *thirteen)
}

func TestWhatIsCalledExactIsTrueInEveryRuleset(t *testing.T) {
	for _, rules := range engine.Rulesets() {
		s, random, checked := New(1), rand.New(rand.NewPCG(3, 4)), 0
		for i := range 24 {
			g := scattered(rules, 2+i%4, random)
			if i%2 == 0 {
				// Near a stalemate even the games that go round in circles have an end in sight.
				g = drifted(g, random)
			}
			if r := must(s.Best(t.Context(), g, Limits{Nodes: 5000})); r.Exact {
				if checkExact(t, g, r, func(g engine.Game) (int, bool) { return bruteForce(g, 14) }) {
					checked++
				}
			}
		}
		if checked == 0 {
			t.Errorf("%v: no position could be checked", rules)
		}
	}
}
