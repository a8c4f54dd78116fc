package main

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
	"mancalabot/bot/telegram"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
	"mancalabot/store/upkeep"
)

// servers say how to reach the platforms, and what to tell them of the operator.
type servers struct {
	TelegramAPI apiURL `name:"telegram-api" placeholder:"URL" variable:"MANCALABOT_TELEGRAM_API" help:"Scheme and host of another Telegram server."`
	DiscordAPI  apiURL `name:"discord-api" placeholder:"URL" variable:"MANCALABOT_DISCORD_API" help:"Scheme and host of another Discord server."`
	Pace        bool   `default:"true" variable:"MANCALABOT_PACE" help:"Keep sends within the platforms' limits; --pace=false is for a server that does it."`

	Operator operator `embed:""`
}

func (s servers) telegram(token string, log *slog.Logger) telegram.Config {
	return telegram.Config{Token: token, API: string(s.TelegramAPI), Pace: s.Pace, Commands: bot.Commands(), Profile: render.Profile(s.Operator.details()), Log: log}
}

func (s servers) discord(token string, log *slog.Logger) discord.Config {
	return discord.Config{Token: token, API: string(s.DiscordAPI), Pace: s.Pace, Commands: bot.Commands(), Profile: render.Profile(s.Operator.details()), Apologies: bot.ErrorReplies(), Log: log}
}

type serveCmd struct {
	Servers servers `embed:""`

	CommandLimit count `default:"240" placeholder:"N" variable:"MANCALABOT_COMMAND_LIMIT" help:"Commands and presses a person may send in a minute; 0 for no limit (default: ${default})."`
	Seek         bool  `default:"true" variable:"MANCALABOT_SEEK" help:"Let /seek pair strangers; --seek=false turns it off, and waiting seeks lapse."`

	Listen address `placeholder:"ADDR" variable:"MANCALABOT_LISTEN" help:"Serve /healthz and /metrics here, such as 127.0.0.1:9090."`

	Backups backups `embed:"" prefix:"backup-"`
	Logging logging `embed:"" prefix:"log-"`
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
	log := c.Logging.logger(p.stderr)
	var listener net.Listener
	if c.Listen != "" {
		if listener, err = net.Listen("tcp", string(c.Listen)); err != nil {
			return fmt.Errorf("%w; give --listen another address", err)
		}
		defer listener.Close()
	}
	if err := c.Backups.prepare(db); err != nil {
		return err
	}

	senders, adapters := c.platforms(t, log)
	delivery, usage := newDeliveryMetrics(), newUsageMetrics(time.Now)
	opts := bot.Options{
		Senders: senders, Log: log, CommandLimit: int(c.CommandLimit), SeeksOff: !c.Seek,
		Operator: c.Servers.Operator.details(), BackupsKept: c.Backups.life(),
		OnCall: delivery.countCall, OnBoard: delivery.timeBoard, OnGame: usage.countGame,
	}
	return withBot(ctx, db, opts, func(ctx context.Context, b *bot.Bot, st *store.Store) error {
		ctx, stop := context.WithCancel(ctx)
		var background sync.WaitGroup
		defer background.Wait()
		defer stop()

		m := &monitor{db: db, probe: st.Probe, stats: b.Stats, damaged: b.Damaged, adapters: adapters, delivery: delivery, usage: usage, log: log}
		if c.Backups.Dir != "" {
			identity, err := st.Identity()
			if err != nil {
				return err
			}
			m.backups = &rotation{
				backups: c.Backups, identity: identity, log: log,
				write:    func(ctx context.Context, path string) error { return upkeep.Backup(ctx, st.DB, path) },
				identify: func(path string) (kv.Identity, error) { return upkeep.Identify(path, st.Schema()) },
			}
			background.Go(func() { m.backups.run(ctx) })
		}
		if listener != nil {
			background.Go(func() { m.serve(ctx, listener) })
		}
		return supervise(ctx, slices.Collect(maps.Values(adapters)), usage.watch(b), log)
	})
}

// platforms makes an adapter for each token.
func (c serveCmd) platforms(t tokens, log *slog.Logger) (map[chat.Platform]chat.Sender, map[chat.Platform]adapter) {
	senders, adapters := map[chat.Platform]chat.Sender{}, map[chat.Platform]adapter{}
	if t.telegram != "" {
		a := telegram.New(c.Servers.telegram(t.telegram, log))
		senders[chat.Telegram], adapters[chat.Telegram] = a, a
	}
	if t.discord != "" {
		a := discord.New(c.Servers.discord(t.discord, log))
		senders[chat.Discord], adapters[chat.Discord] = a, a
	}
	return senders, adapters
}
