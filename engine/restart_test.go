package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mancalabot/engine"
)

// turnedNotation turns a position round by rewriting its notation.
func turnedNotation(p engine.Position) string {
	reversed := func(list, sep string) string {
		items := strings.Split(list, sep)
		slices.Reverse(items)
		return strings.Join(items, sep)
	}
	parts := strings.Split(p.String(), "/")
	return strings.Join([]string{reversed(parts[1], ","), reversed(parts[0], ","), reversed(parts[2], ":"), "s" + parts[3][1:]}, "/")
}

func TestAGameFromHereIsTheOneThatItsNotationGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, rules := range engine.Rulesets() {
		for g := engine.NewGame(rules); g.Position().Phase() != engine.Over && g.Len() < 400; g, _ = g.Play(randomMove(g, rng)) {
			p := g.Position()
			if p.Phase() == engine.LotDue {
				continue
			}
			want := parse(t, rules.String()+" "+p.String())
			if got := g.FromHere(); got != want {
				t.Fatalf("from %v: got %v", want, got)
			}
			if p.Turn() == engine.North {
				want = parse(t, rules.String()+" "+turnedNotation(p))
			}
			if got := g.SouthToMove(); got != want {
				t.Fatalf("%v with south to move: got %v, want %v", p, got, want)
			}
		}
	}
}
