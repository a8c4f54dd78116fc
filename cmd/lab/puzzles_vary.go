package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
)

// vary shifts counters in known puzzles until that makes one with another board. It gives
// up on each after a very short search, since most time would go on those with no proof.
func vary(known []engine.Game, s *search.Searcher, random *rand.Rand) puzzle.Puzzle {
	const shifts, glance = 3, 1500
	for {
		from := known[random.IntN(len(known))]
		g, err := engine.ParseRecord(shift(from, shifts, random))
		if err != nil || g.Position().Counts() == from.Position().Counts() ||
			g.Position().OnBoard() < leastOnBoard || len(g.LegalMoves()) < leastChoices {
			continue
		}
		if answers, _ := puzzle.Win.Answers(context.Background(), s, g, search.Limits{Depth: proofLimits.Depth, Nodes: glance}); answers.Len() == 1 {
			if p := solve(puzzle.Win, g, s); p.Asked > 0 {
				return p
			}
		}
	}
}

// shift moves counters, one at a time, among the holes and the winnings, and returns the record of that position.
func shift(g engine.Game, counters int, random *rand.Rand) string {
	p, holes := g.Position(), 2*g.Position().Columns()
	counts := p.Counts()
	piles := append(counts[:holes], uint8(p.Won(engine.South)), uint8(p.Won(engine.North)))
	for counters > 0 {
		if from := random.IntN(len(piles)); piles[from] > 0 {
			piles[from]--
			piles[random.IntN(len(piles))]++
			counters--
		}
	}
	return fmt.Sprint(g.Ruleset(), g.Ruleset().Arrange(piles[:holes], int(piles[holes]), int(piles[holes+1])))
}
