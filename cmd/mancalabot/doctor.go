package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/chat/doctor"
	"mancalabot/bot/discord"
	"mancalabot/bot/telegram"
)

type doctorCmd struct {
	Chat      trialChat `placeholder:"ID" help:"Also send, edit and delete every kind of message in this chat: a Telegram group or person, or a Discord channel."`
	Servers   servers   `embed:""`
	BackupDir string    `placeholder:"DIR" variable:"MANCALABOT_BACKUP_DIR" help:"The backup folder to check."`
	Timeout   interval  `default:"10s" placeholder:"TIME" help:"How long to wait for a platform to answer (default: ${default})."`
}

// Help is shown by doctor --help.
func (doctorCmd) Help() string {
	return serveCmd{}.Help() + " It is safe beside a running bot, and exits with 1 if a check fails."
}

func (c doctorCmd) Run(ctx context.Context, p process, db database) error {
	t, err := readTokens(p.getenv)
	if err != nil {
		return err
	}
	platforms := map[chat.Platform]doctor.Platform{}
	if t.telegram != "" {
		platforms[chat.Telegram] = telegram.NewDoctor(c.Servers.telegram(t.telegram, nil))
	}
	if t.discord != "" {
		platforms[chat.Discord] = discord.NewDoctor(c.Servers.discord(t.discord, nil))
	}
	if name := c.Chat.Chat.Platform(); name != "" && platforms[name] == nil {
		return fmt.Errorf("--chat names a chat on %s, but %s_TOKEN is not set", name, strings.ToUpper(string(name)))
	}
	ctx, stop := untilSignal(ctx)
	defer stop()

	r := doctor.Runner{
		Out: p.stdout, Tokens: []string{t.telegram, strings.TrimPrefix(t.discord, "Bot ")},
		Timeout: time.Duration(c.Timeout), TrialChat: chat.Place(c.Chat), Samples: bot.Samples,
	}
	for _, name := range chat.Platforms {
		if platforms[name] != nil && ctx.Err() == nil {
			r.Run(ctx, name, platforms[name])
		}
	}
	if ctx.Err() != nil {
		return errors.New("stopped before the last check")
	}
	r.Report("backup folder", backups{Dir: c.BackupDir}.check(db))
	return r.Err()
}
