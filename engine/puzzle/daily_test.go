//go:build !race

package puzzle

import (
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// wins is plain minimax on one question: whether side wins by force within depth moves, or,
// with hoping set, whether it might yet. It stops where more than half is won.
func wins(g engine.Game, side engine.Side, depth int, hoping bool) bool {
	p, half := g.Position(), g.Ruleset().Counters()/2
	switch {
	case p.Phase() == engine.Over || p.Won(side) > half || p.Won(side.Other()) >= half:
		return p.Won(side) > p.Won(side.Other()) && p.Won(side) > half
	case depth == 0:
		return hoping
	}
	mine := p.Turn() == side
	return slices.ContainsFunc(g.LegalMoves(), func(m engine.Move) bool { return wins(must(g.Play(m)), side, depth-1, hoping) == mine }) == mine
}

func TestEveryPuzzleHasExactlyOneWinningMove(t *testing.T) {
	s := search.New(1)
	for _, game := range engine.Games() {
		seen := map[engine.Game]bool{}
		for n := 1; ; n++ {
			p, ok := DailyOf(game, n)
			if !ok || p.Game.Ruleset().Base() != game || p.Game.Position().Turn() != engine.South {
				t.Fatalf("%v has no good puzzle %d", game, n)
			}
			if p.Number < n {
				break
			}
			seen[p.Game] = true
			if winners, proven := Winners(t.Context(), s, p.Game, search.Limits{Depth: 24, Nodes: 200_000}); !proven || winners != 1<<p.Answer {
				t.Errorf("%v: the answer is %v, but the winners are %b (proven: %t)", p.Game, p.Answer, winners, proven)
			}
			for _, m := range p.Game.LegalMoves() {
				if right := m == p.Answer; n <= 3 && wins(must(p.Game.Play(m)), engine.South, 11, !right) != right {
					t.Errorf("%v: minimax disagrees about %v", p.Game, m)
				}
			}
		}
		if len(seen) < 100 {
			t.Errorf("%v has only %d different puzzles", game, len(seen))
		}
	}
}
