package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

type lengthCmd struct {
	Player player `default:"medium" help:"Who plays both sides. It needs some randomness, as every level below the master has."`
	Games  int    `default:"4000"`
	Seed   uint64 `default:"1"`
}

func (lengthCmd) Help() string {
	return `A move is one hole sown by either player, or a lot. The defaults give the figures in docs/computer.md:

	lab length

The picker's lines in render/locales give each median to the nearest five moves.`
}

func (c lengthCmd) Run(t threads) error {
	if c.Games < 10 {
		return fmt.Errorf("%d games give no percentiles; play at least 10", c.Games)
	}
	for _, rules := range engine.Offered() {
		moves := parallel(t, c.Games, c.Seed, func(_ int, s *search.Searcher, random *rand.Rand) int {
			return playOut(s, engine.NewGame(rules), [2]player{c.Player, c.Player}, random).Len()
		})
		slices.Sort(moves)
		n := len(moves)
		fmt.Printf("%v: median %d moves; four games in five take %d to %d\n", rules, moves[n/2], moves[n/10], moves[n*9/10])
	}
	return nil
}
