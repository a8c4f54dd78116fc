package main

import (
	"fmt"
	"strings"

	"mancalabot/engine/notation"
)

// maxDepth bounds the recursion, which repeated positions would not.
const maxDepth = 1000

type perftCmd struct {
	Depth  int      `required:"" placeholder:"N" help:"How many moves each sequence has."`
	Record []string `arg:"" help:"A record, quoted or as several words: mangala c d."`
}

// Validate is called by kong.
func (c perftCmd) Validate() error {
	if c.Depth < 0 || c.Depth > maxDepth {
		return fmt.Errorf("--depth must be from 0 to %d", maxDepth)
	}
	return nil
}

func (c perftCmd) Run(p process) error {
	record, err := notation.Parse(strings.Join(c.Record, " "))
	if err != nil {
		return err
	}
	for _, w := range record.Warnings {
		fmt.Fprintln(p.stderr, "warning:", w)
	}
	g := record.Game
	_, err = fmt.Fprintln(p.stdout, g.Ruleset().Perft(g.Position(), c.Depth))
	return err
}
