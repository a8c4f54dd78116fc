package main

import (
	"fmt"

	"mancalabot/store"
)

type dbCmd struct {
	Check   checkCmd   `cmd:"" help:"Check every page, record and index."`
	Compact compactCmd `cmd:"" help:"Give the file's free space back to the disk."`
	Dump    dumpCmd    `cmd:"" help:"Print every record as a line of JSON."`
}

type checkCmd struct{}

func (checkCmd) Run(p process, db database) error {
	games, err := store.Check(string(db), func(problem error) { fmt.Fprintln(p.stdout, problem) })
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "%s is sound (games: %d)\n", db, games)
	return err
}

type compactCmd struct{}

func (compactCmd) Run(p process, db database) error {
	before, after, err := store.Compact(string(db))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "%s went from %d to %d bytes\n", db, before, after)
	return err
}

type dumpCmd struct{}

func (dumpCmd) Run(p process, db database) error { return store.Dump(string(db), p.stdout) }
