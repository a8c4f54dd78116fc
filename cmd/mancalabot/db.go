package main

import (
	"cmp"
	"context"
	"fmt"

	"mancalabot/store"
)

type dbCmd struct {
	Check   checkCmd   `cmd:"" help:"Check every page, record and index."`
	Compact compactCmd `cmd:"" help:"Give the file's free space back to the disk."`
	Dump    dumpCmd    `cmd:"" help:"Print every record as a line of JSON."`
	Salvage salvageCmd `cmd:"" help:"Copy all that can be read of a damaged file into a new one."`
}

type checkCmd struct{}

func (checkCmd) Run(p process, db database) error {
	games, err := store.Check(string(db), func(problem error) { fmt.Fprintln(p.stdout, problem) })
	if err != nil {
		return err
	}
	aside, err := store.ListSetAside(string(db))
	if err != nil {
		return err
	}
	for _, name := range aside {
		fmt.Fprintln(p.stdout, "set aside:", name)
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

type salvageCmd struct {
	To string `arg:"" optional:"" placeholder:"FILE" help:"The new file (default: the database's name, with .salvaged added)."`
}

func (c salvageCmd) Run(ctx context.Context, p process, db database) error {
	to := cmp.Or(c.To, string(db)+store.SalvagedSuffix)
	saved, err := store.Salvage(ctx, string(db), to, func(loss string) { fmt.Fprintln(p.stdout, loss) })
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "%s is sound (games: %d; next game: %d); to use it, move %s away and give it that name\n",
		to, saved.Games, saved.NextGame, db)
	return err
}
