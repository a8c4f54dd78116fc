package main

import (
	"context"
	"errors"
	"log/slog"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
	"mancalabot/bot/telegram"
)

type serveCmd struct {
	TelegramAPI apiURL `name:"telegram-api" placeholder:"URL" variable:"MANCALABOT_TELEGRAM_API" help:"Scheme and host of another Telegram server."`
	DiscordAPI  apiURL `name:"discord-api" placeholder:"URL" variable:"MANCALABOT_DISCORD_API" help:"Scheme and host of another Discord server."`
	Pace        bool   `default:"true" variable:"MANCALABOT_PACE" help:"Keep sends within the platforms' limits; --pace=false is for a server that does it."`
}

// adapter is a connection to one platform.
type adapter interface {
	// Run returns nil when ctx ends. An error is final.
	Run(ctx context.Context, h chat.Handler) error
	Connected() bool
}

// Help is shown by serve --help.
func (serveCmd) Help() string {
	return "Tokens come from TELEGRAM_TOKEN and DISCORD_TOKEN, or from the files named by TELEGRAM_TOKEN_FILE and DISCORD_TOKEN_FILE."
}

func (c serveCmd) Run(ctx context.Context, p process, db database) error {
	t, err := readTokens(p.getenv)
	if err != nil {
		return err
	}
	if t == (tokens{}) {
		return errors.New("no token: set TELEGRAM_TOKEN (from @BotFather) or DISCORD_TOKEN (from discord.com/developers), or the same with _FILE")
	}
	return c.serve(ctx, p, db, t)
}

func (c serveCmd) serve(ctx context.Context, p process, db database, t tokens) error {
	log := slog.New(slog.NewTextHandler(p.stderr, nil))
	senders := map[chat.Platform]chat.Sender{}
	var adapters []adapter
	if t.telegram != "" {
		a := telegram.New(telegram.Config{Token: t.telegram, API: string(c.TelegramAPI), Pace: c.Pace, Commands: bot.Commands(), Log: log})
		senders[chat.Telegram], adapters = a, append(adapters, a)
	}
	if t.discord != "" {
		a := discord.New(discord.Config{Token: t.discord, API: string(c.DiscordAPI), Pace: c.Pace, Commands: bot.Commands(), Log: log})
		senders[chat.Discord], adapters = a, append(adapters, a)
	}
	return withBot(ctx, db, bot.Options{Senders: senders, Log: log}, func(ctx context.Context, b *bot.Bot) error {
		return supervise(ctx, adapters, b, log)
	})
}
