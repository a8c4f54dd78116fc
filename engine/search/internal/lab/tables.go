package main

import (
	"context"
	"fmt"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search/internal/endings"
)

type tablesCmd struct {
	Rules engine.Ruleset `arg:""`
}

func (c tablesCmd) Run() error {
	reach, ok := endings.UsualReach(c.Rules)
	if !ok {
		return fmt.Errorf("%v has no endings that go in circles; name mangala, lamlameta or oware", c.Rules)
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
