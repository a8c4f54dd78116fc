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

func (tablesCmd) Help() string {
	return `It takes Mangala, Lamlameta or Oware. The first of these gives the table's size, its time to build and the share of exact entries. The second plays it against no table.

	lab tables oware
	lab tables oware --games 100`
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
	var players [2]player
	var moves, proven [2]atomic.Int64
	names, least := [2]string{"tables", "no tables"}, reach/2+1
	for i, tables := range [2]*search.Tables{wholeTables(c.Rules), nil} {
		players[i] = player{names[i], func(s *search.Searcher, g engine.Game, _ *rand.Rand) engine.Move {
			s.Tables = tables
			best := bestWithin(c.Time, s, g)
			if left := g.Position().OnBoard(); left >= least && left <= reach {
				moves[i].Add(1)
				if best.Exact {
					proven[i].Add(1)
				}
			}
			return best.Move
		}}
	}
	match := matchCmd{Rules: c.Rules, First: players[0], Second: players[1], Games: c.Games, Opening: 4, Seed: c.Seed}
	if err := match.Run(t); err != nil {
		return err
	}
	for i, name := range names {
		fmt.Printf("%s: %d of %d moves with %d to %d counters are proven\n", name, proven[i].Load(), moves[i].Load(), least, reach)
	}
	return nil
}
