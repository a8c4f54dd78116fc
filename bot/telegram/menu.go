package telegram

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

const (
	maxDescription = 256
	menuTimeout    = 5 * time.Minute
)

// publishMenu sets the command menu in each language. The bot works without one.
func (a *Adapter) publishMenu(ctx context.Context) {
	languages := chat.Localized{}
	for _, c := range a.commands {
		maps.Copy(languages, c.Description)
	}
	for _, language := range slices.Sorted(maps.Keys(languages)) {
		menu := make([]tgbotapi.BotCommand, len(a.commands))
		for i, c := range a.commands {
			description := cmp.Or(c.Description[language], c.Description[chat.Fallback])
			menu[i] = tgbotapi.BotCommand{Command: c.Name, Description: chat.Cut(description, maxDescription)}
		}
		params := tgbotapi.Params{"commands": encode(menu)}
		if language != chat.Fallback {
			params["language_code"] = language
		}
		err := a.callWithRetry(ctx, time.Now().Add(menuTimeout), "setMyCommands", params)
		if err == nil || ctx.Err() != nil {
			continue
		}
		a.log.Warn("cannot set the command menu; typed commands still work", "language", language, "err", err)
		if retryAfter(err) > 0 {
			return
		}
	}
}
