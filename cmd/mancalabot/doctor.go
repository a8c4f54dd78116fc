package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/discord"
	"mancalabot/bot/telegram"
)

type doctorCmd struct {
	Chat      trialChat `placeholder:"ID" help:"Also send, edit and delete every kind of message in this chat: a Telegram group or person, or a Discord channel."`
	Servers   servers   `embed:""`
	BackupDir string    `placeholder:"DIR" variable:"MANCALABOT_BACKUP_DIR" help:"The backup folder to check."`
	Timeout   interval  `default:"10s" placeholder:"TIME" help:"How long to wait for a platform to answer (default: ${default})."`
}

// doctor examines one platform.
type doctor interface {
	chat.Sender
	// Examine returns the bot's own id, or none if the platform has not accepted the token.
	Examine(ctx context.Context) (chat.UserID, []chat.Check)
	// Refusals returns what was refused since the last call, even if a fall-back then worked.
	Refusals() []*chat.SendError
	Remedy(e *chat.SendError) string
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
	doctors := c.doctors(t)
	if len(doctors) == 0 {
		return errNoToken
	}
	trialOn := c.Chat.Chat.Platform()
	if trialOn != "" && doctors[trialOn] == nil {
		return fmt.Errorf("--chat names a chat on %s, but %s_TOKEN is not set", trialOn, strings.ToUpper(string(trialOn)))
	}
	ctx, stop := untilSignal(ctx)
	defer stop()

	r := &report{out: p.stdout, secrets: []string{t.telegram, strings.TrimPrefix(t.discord, "Bot ")}}
	for _, platform := range []chat.Platform{chat.Telegram, chat.Discord} {
		if d := doctors[platform]; d != nil && ctx.Err() == nil {
			c.examine(ctx, d, platform == trialOn, func(check chat.Check) { r.add(string(platform)+" "+check.Name, check) })
		}
	}
	if ctx.Err() != nil {
		return errors.New("stopped before the last check")
	}
	r.add("backup folder", backups{Dir: c.BackupDir}.check(db))
	if r.failed > 0 {
		return fmt.Errorf("%d of %d checks failed", r.failed, r.checks)
	}
	return nil
}

func (c doctorCmd) doctors(t tokens) map[chat.Platform]doctor {
	doctors := map[chat.Platform]doctor{}
	if t.telegram != "" {
		doctors[chat.Telegram] = telegram.NewDoctor(c.Servers.telegram(t.telegram, nil))
	}
	if t.discord != "" {
		doctors[chat.Discord] = discord.NewDoctor(c.Servers.discord(t.discord, nil))
	}
	return doctors
}

func (c doctorCmd) examine(ctx context.Context, d doctor, withTrial bool, say func(chat.Check)) {
	timeout := time.Duration(c.Timeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	self, checks := d.Examine(limited)
	cancel()
	if ctx.Err() != nil {
		return
	}
	for _, check := range checks {
		say(check)
	}
	if !withTrial {
		return
	}
	if self == "" {
		say(chat.Check{Name: "messages", Verdict: chat.Noted, Found: "not tried, since the token's check failed"})
		return
	}
	// The bot mentions itself, so that nobody is called.
	samples, err := bot.Samples(ctx, c.Chat.Chat, self, time.Now())
	if err != nil {
		say(chat.Check{Name: "messages", Verdict: chat.Failed, Found: err.Error(), Remedy: reportAdvice})
		return
	}
	trial{doctor: d, at: chat.Place(c.Chat), timeout: timeout}.run(ctx, samples, say)
}
