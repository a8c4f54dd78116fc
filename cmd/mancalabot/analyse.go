package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/notation"
	"mancalabot/engine/search"
)

const (
	defaultAnalysis   = time.Second
	analysisMegabytes = 64
)

type analyseCmd struct {
	JSON   bool           `name:"json" help:"Print one line of JSON for each record."`
	Time   *time.Duration `placeholder:"1s" help:"Time for each record (default: 1s, or no limit with --depth)."`
	Depth  *int           `placeholder:"N" help:"Stop at this many moves ahead."`
	Tables bool           `help:"Wait for the game's ending table, which takes some seconds, before the time starts."`
	File   string         `arg:"" optional:"" help:"Records, one a line, or OGN (default: standard input)."`
}

func (c analyseCmd) Validate() error {
	switch {
	case c.Time != nil && *c.Time <= 0:
		return errors.New("--time must be more than zero, as in 200ms or 5s")
	case c.Depth != nil && (*c.Depth < 1 || *c.Depth > search.MaxDepth):
		return fmt.Errorf("--depth must be from 1 to %d", search.MaxDepth)
	}
	return nil
}

// analysis is a line of --json.
type analysis struct {
	Best  string `json:"best"`
	Score int    `json:"score"`
	Depth int    `json:"depth"`
	Nodes uint64 `json:"nodes"`
	Exact bool   `json:"exact"`
}

func (c analyseCmd) Run(ctx context.Context, p process) error {
	s := search.New(analysisMegabytes)
	// A search to a depth gives the same result every time, so it uses no table that is half built.
	if c.Tables || c.Depth == nil {
		s.Tables = search.NewTables(search.PlainTablesBytes, nil)
		defer s.Tables.Close()
	}
	return processRecords(c.File, c.JSON, "analysed", p, func(record notation.Record) error {
		g := record.Game
		if err := checkPlayable(g, "analyse"); err != nil {
			return badRecord{err}
		}
		if c.Tables {
			if err := s.Tables.Build(ctx, g.Ruleset()); err != nil {
				return err
			}
		}
		r, err := c.search(ctx, s, g)
		if err != nil {
			return err
		}
		a := analysis{r.Move.String(), int(math.Round(r.Score)), r.Depth, r.Nodes, r.Exact}
		if c.JSON {
			return json.NewEncoder(p.stdout).Encode(a)
		}
		return a.write(p.stdout, g.Position().Turn())
	})
}

func (c analyseCmd) search(ctx context.Context, s *search.Searcher, g engine.Game) (search.Result, error) {
	limits, allowed := search.Limits{}, defaultAnalysis
	if c.Depth != nil {
		limits.Depth, allowed = *c.Depth, math.MaxInt64
	}
	if c.Time != nil {
		allowed = *c.Time
	}
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	return s.Best(ctx, g, limits)
}

func (a analysis) write(w io.Writer, mover engine.Side) error {
	certainty := "expected"
	if a.Exact {
		certainty = "exact"
	}
	_, err := fmt.Fprintf(w, "%v plays %s: %s lead %+d (depth %d, %d nodes)\n", mover, strings.ToUpper(a.Best), certainty, a.Score, a.Depth, a.Nodes)
	return err
}
