package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/console"
	"mancalabot/store"
)

// autoCmd is what runs when no command is named.
type autoCmd struct {
	Serve serveCmd `embed:""`
}

func (c autoCmd) Run(ctx context.Context, p process, db database) error {
	if err := c.Serve.Run(ctx, p, db); !errors.Is(err, errNoToken) {
		return err
	}
	fmt.Fprintf(p.stderr, "No token is set, so this is the console.\n%s\n\n", tokenAdvice)
	return consoleCmd{c.Serve.Servers.Operator}.Run(ctx, p, db)
}

type consoleCmd struct {
	Operator operator `embed:""`
}

func (c consoleCmd) Run(ctx context.Context, p process, db database) error {
	var core *bot.Bot
	con := console.New(console.Config{
		In:       p.stdin,
		Out:      p.stdout,
		Commands: bot.Commands(),
		Settle:   func(ctx context.Context) { core.Settle(ctx) },
	})
	opts := bot.Options{
		Senders:  map[chat.Platform]chat.Sender{chat.Console: con},
		Operator: c.Operator.details(),
		Log:      slog.New(slog.NewTextHandler(con.Aside(p.stderr), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	return withBot(ctx, db, opts, func(ctx context.Context, b *bot.Bot, _ *store.Store) error {
		core = b
		return con.Run(ctx, b)
	})
}
