package main

import (
	"cmp"
	"context"
	"fmt"

	"mancalabot/bot"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

type dbCmd struct {
	Check   checkCmd   `cmd:"" help:"Check every page, record and index."`
	Compact compactCmd `cmd:"" help:"Give the file's free space back to the disk."`
	Dump    dumpCmd    `cmd:"" help:"Print every record as a line of JSON."`
	Salvage salvageCmd `cmd:"" help:"Copy all that can be read of a damaged file into a new one."`
}

type checkCmd struct{}

func (checkCmd) Run(ctx context.Context, p process, db database) error {
	games, err := kv.Check(ctx, string(db), &bot.Schema().Schema, func(problem error) { fmt.Fprintln(p.stdout, problem) })
	if err != nil {
		return err
	}
	aside, err := upkeep.ListSetAside(string(db), &bot.Schema().Schema)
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

func (compactCmd) Run(ctx context.Context, p process, db database) error {
	before, after, err := upkeep.Compact(ctx, string(db), &bot.Schema().Schema)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "%s went from %d to %d bytes\n", db, before, after)
	return err
}

type dumpCmd struct{}

func (dumpCmd) Run(p process, db database) error {
	return upkeep.Dump(string(db), &bot.Schema().Schema, p.stdout)
}

type salvageCmd struct {
	To string `arg:"" optional:"" placeholder:"FILE" help:"The new file (default: the database's name, with .salvaged added)."`
}

func (c salvageCmd) Run(ctx context.Context, p process, db database) error {
	to := cmp.Or(c.To, string(db)+kv.SalvagedSuffix)
	saved, err := upkeep.Salvage(ctx, string(db), to, &bot.Schema().Schema, func(loss string) { fmt.Fprintln(p.stdout, loss) })
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "%s is sound (games: %d; next game: %d); to use it, move %s away and give it that name\n",
		to, saved.Count, saved.Next, db)
	return err
}
