package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	for _, check := range c.Servers.Operator.checks(slices.Collect(maps.Keys(platforms))) {
		r.Report(check.Name, check.Finding)
	}
	r.Report("backup folder", backups{Dir: c.BackupDir}.check(db))
	return r.Err()
}

// check says whether serve would accept the folder. It does not make one, which
// could then belong to another user than the bot's.
func (b backups) check(db database) doctor.Finding {
	if b.Dir == "" {
		return doctor.Note("none, so no backups are taken", "To take them, set MANCALABOT_BACKUP_DIR or give --backup-dir")
	}
	if existing := nearestExisting(b.Dir); existing != b.Dir {
		if err := makeWritable(existing); err != nil {
			return doctor.Fail(fmt.Sprintf("%s cannot be made (%v)", b.Dir, err), "Give --backup-dir a folder that can be written")
		}
		return doctor.Pass(b.Dir + " does not exist yet, and serve can make it")
	}
	if err := b.prepare(db); err != nil {
		return doctor.Fail(err.Error(), "")
	}
	if taken := b.list(""); len(taken) > 0 {
		return doctor.Pass(fmt.Sprintf("%s can be written; its newest backup is from %s UTC", b.Dir, taken[len(taken)-1].Format(time.DateTime)))
	}
	return doctor.Pass(b.Dir + " can be written, and has no backup yet")
}

// nearestExisting returns path, or the closest folder above it that exists.
func nearestExisting(path string) string {
	for {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
			return path
		}
		path = filepath.Dir(path)
	}
}
