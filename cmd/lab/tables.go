package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search"
	"mancalabot/engine/search/endings"
)

type tablesCmd struct {
	Rules engine.Ruleset `arg:""`
	Games int            `help:"Instead, play so many games of a search with the table against one without."`
	Time  time.Duration  `default:"10ms" help:"Time for each move of those games."`
	Seed  uint64         `default:"1"`
}

func (c tablesCmd) Run(t threads) error {
	reach, ok := endings.UsualReach(c.Rules)
	if !ok {
		return fmt.Errorf("%v has no endings that go in circles; name mangala, lamlameta or oware", c.Rules)
	}
	if c.Games > 0 {
		return c.compare(t, reach.Counters)
	}
	table, began := endings.New(c.Rules, reach), time.Now()
	if err := table.Build(context.Background(), func() {}); err != nil {
		return err
	}
	fmt.Printf("%v: %.1f MB in %.1f s\n", c.Rules, float64(table.Bytes())/1e6, time.Since(began).Seconds())
	for counters := range table.Ready() + 1 {
		if positions, exact := table.Census(counters); positions > 0 {
			fmt.Printf("%2d counters: %8d positions, %5.1f%% exact\n", counters, positions, 100*float64(exact)/float64(positions))
		}
	}
	return nil
}

// compare plays the match, and counts the moves that each player proves in the upper half
// of the table's reach.
func (c tablesCmd) compare(t threads, reach int) error {
	with := &prover{name: "tables", tables: wholeTables(c.Rules), time: c.Time, least: reach/2 + 1, most: reach}
	without := &prover{name: "no tables", time: c.Time, least: with.least, most: with.most}
	match := matchCmd{Rules: c.Rules, First: with.player(), Second: without.player(), Games: c.Games, Opening: 4, Seed: c.Seed}
	if err := match.Run(t); err != nil {
		return err
	}
	for _, p := range []*prover{with, without} {
		fmt.Printf("%s: %d of %d moves with %d to %d counters are proven\n", p.name, p.proven.Load(), p.moves.Load(), p.least, p.most)
	}
	return nil
}

// prover is a player who counts its moves with least to most counters on the board.
type prover struct {
	name          string
	tables        *search.Tables
	time          time.Duration
	least, most   int
	moves, proven atomic.Int64
}

func (p *prover) player() player { return player{name: p.name, pick: p.pick} }

func (p *prover) pick(s *search.Searcher, g engine.Game, _ *rand.Rand) engine.Move {
	ctx, cancel := context.WithTimeout(context.Background(), p.time)
	defer cancel()
	s.Tables = p.tables
	best := must(s.Best(ctx, g, search.Limits{}))
	if left := g.Position().OnBoard(); left >= p.least && left <= p.most {
		p.moves.Add(1)
		if best.Exact {
			p.proven.Add(1)
		}
	}
	return best.Move
}
