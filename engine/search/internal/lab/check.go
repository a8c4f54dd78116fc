package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"mancalabot/engine/search"
)

type checkCmd struct {
	File  string `arg:"" help:"What the solved command printed."`
	Nodes uint64 `default:"8000000" help:"The budget for each position."`
	Rank  bool   `help:"Score every move, as a review does."`
}

func (c checkCmd) Run(t threads) error {
	data, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	var positions []solvedPosition
	for line := range bytes.Lines(data) {
		var p solvedPosition
		if err := json.Unmarshal(line, &p); err != nil {
			return err
		}
		positions = append(positions, p)
	}
	if len(positions) == 0 {
		return fmt.Errorf("%s holds no positions", c.File)
	}
	tables := wholeTables(positions[0].Record.Ruleset())
	choices := parallel(t, len(positions), 0, func(i int, s *search.Searcher, _ *rand.Rand) search.Choice {
		ctx, g, limits := context.Background(), positions[i].Record, search.Limits{Nodes: c.Nodes}
		if s.Tables = tables; c.Rank {
			return must(s.Rank(ctx, g, limits))[0]
		}
		return must(s.Best(ctx, g, limits)).Choice
	})

	var best, proven, wrong int
	for i, choice := range choices {
		p := positions[i]
		if slices.Contains(p.Best, choice.Move.String()) {
			best++
		} else {
			fmt.Printf("%v: played %v, expecting %+.1f; %v gives %+d\n", p.Record, choice.Move, choice.Score, p.Best, p.Score)
		}
		if choice.Exact {
			proven++
		}
		if choice.Exact && (choice.Score > float64(p.Score) || !c.Rank && choice.Score < float64(p.Score)) {
			wrong++
		}
	}
	fmt.Printf("%d positions: %d best moves, %d exact scores, %d of those wrong\n", len(positions), best, proven, wrong)
	return nil
}
