package main

import "fmt"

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
	g, err := parseWords(c.Record, p)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.stdout, g.Ruleset().Perft(g.Position(), c.Depth))
	return err
}
