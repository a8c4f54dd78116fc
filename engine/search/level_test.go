//go:build !race

package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

// share plays seeded games, with the sides swapped each time, and returns what first scores.
func share(rules engine.Ruleset, games int, first, second func(engine.Game, *rand.Rand) engine.Move) float64 {
	random, points := rand.New(rand.NewPCG(8, 9)), 0.0
	for n := range games {
		g, side := engine.NewGame(rules), engine.Side(n%2)
		for g.Position().Phase() != engine.Over {
			player := second
			if g.Position().Turn() == side {
				player = first
			}
			g = must(g.Play(player(g, random)))
		}
		if winner, decided := g.Position().Result().Winner(); !decided {
			points += 0.5
		} else if winner == side {
			points++
		}
	}
	return points / float64(games)
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	s := New(1)
	at := func(level Level) func(engine.Game, *rand.Rand) engine.Move {
		return func(g engine.Game, random *rand.Rand) engine.Move {
			return must(s.Choose(t.Context(), g, level, 2000, random))
		}
	}
	greedy := func(g engine.Game, random *rand.Rand) engine.Move {
		moves := g.LegalMoves()
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		won := func(m engine.Move) int { return g.Ruleset().Play(g.Position(), m, nil).Won(g.Position().Turn()) }
		return slices.MaxFunc(moves, func(a, b engine.Move) int { return won(a) - won(b) })
	}
	for _, game := range engine.Games() {
		rules := game.Offered()[0]
		if got := share(rules, 200, at(Easy), greedy); got > 0.5 || got == 0 {
			t.Errorf("%v: easy scores %.2f against a greedy player; want it to lose often, but not always", rules, got)
		}
		if got := share(rules, 40, at(Medium), at(Easy)); got < 0.7 {
			t.Errorf("%v: medium scores %.2f against easy", rules, got)
		}
		if got := share(rules, 20, at(Hard), at(Medium)); got < 0.7 {
			t.Errorf("%v: hard scores %.2f against medium", rules, got)
		}
	}
}
