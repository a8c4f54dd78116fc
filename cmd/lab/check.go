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

func (checkCmd) Help() string {
	return `The first of these has the budget of the master and of /hint. The second has that of /study, and of the moves that /review names.

	lab check engine/search/testdata/kalah.jsonl
	lab check engine/search/testdata/kalah.jsonl --rank --nodes 3200000

For a move that is not best, the file gives only an upper bound.`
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
	found := parallel(t, len(positions), 0, func(i int, _ *search.Searcher, _ *rand.Rand) []search.Appraisal {
		s := search.New(search.PlayingMegabytes)
		ctx, g, limits := context.Background(), positions[i].Record, search.Limits{Nodes: c.Nodes}
		if s.Tables = tables; c.Rank {
			return must(s.Rank(ctx, g, limits))
		}
		return []search.Appraisal{{Choice: must(s.Best(ctx, g, limits)).Choice}}
	})

	var best, proven, high, low int
	for i, ranked := range found {
		p, first := positions[i], ranked[0]
		if slices.Contains(p.Best, first.Move.String()) {
			best++
		} else {
			fmt.Printf("%v: played %v, expecting %+.1f; %v gives %+d\n", p.Record, first.Move, first.Score, p.Best, p.Score)
		}
		calledBest := func(a search.Appraisal) bool { return !c.Rank || search.Judge(ranked, a.Move).Grade == search.Best }
		if first.Exact && calledBest(first) {
			proven++
		}
		for _, a := range ranked {
			tooHigh, tooLow := p.contradicts(a.Choice, calledBest(a))
			if tooHigh {
				high++
			}
			if tooLow {
				low++
			}
		}
	}
	fmt.Printf("%d positions: %d best moves, %d proven; %d exact scores too high, %d too low\n", len(positions), best, proven, high, low)
	return nil
}

// contradicts compares an exact score with the solution, which gives only a bound for a move
// that is not best. A move that is called best must have the position's value.
func (p solvedPosition) contradicts(c search.Choice, calledBest bool) (tooHigh, tooLow bool) {
	value, isBest := float64(p.Score), slices.Contains(p.Best, c.Move.String())
	return c.Exact && (c.Score > value || c.Score == value && !isBest), c.Exact && c.Score < value && (isBest || calledBest)
}
