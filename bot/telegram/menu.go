package telegram

import (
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

// menuScopes between them cover every chat, so the default scope needs no menu.
var menuScopes = []struct {
	menu  chat.Menus
	scope string
}{
	{chat.PrivateMenu, "all_private_chats"},
	{chat.GroupMenu, "all_group_chats"},
	{chat.AdminMenu, "all_chat_administrators"},
}

// setting is a call that sets part of the bot's menus or profile, in one language.
type setting struct {
	method string
	params tgbotapi.Params
}

// publishMenu sets the command menus and the descriptions in each language. The bot works without them.
func (a *Adapter) publishMenu(ctx context.Context) {
	languages := chat.Localized{}
	maps.Copy(languages, a.profile.Description)
	for _, c := range a.commands {
		maps.Copy(languages, c.Description)
	}
	for _, language := range slices.Sorted(maps.Keys(languages)) {
		for _, s := range a.settingsIn(language) {
			if language != chat.Fallback {
				s.params["language_code"] = language
			}
			err := a.callWithRetry(ctx, time.Now().Add(menuTimeout), s.method, s.params)
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				a.log.Warn("cannot set the command menu or the description; typed commands still work", "language", language, "err", err)
			}
			if retryAfter(err) > 0 {
				return
			}
		}
	}
}

func (a *Adapter) settingsIn(language string) (settings []setting) {
	for _, s := range menuScopes {
		menu := []tgbotapi.BotCommand{}
		for _, c := range a.commands {
			if c.Menus&s.menu != 0 {
				menu = append(menu, tgbotapi.BotCommand{Command: c.Name, Description: chat.Cut(c.Description.In(language), maxDescription)})
			}
		}
		settings = append(settings, setting{"setMyCommands", tgbotapi.Params{"commands": encode(menu), "scope": encode(map[string]string{"type": s.scope})}})
	}
	// Telegram keeps the default menu that an earlier version set.
	settings = append(settings, setting{"deleteMyCommands", tgbotapi.Params{}})
	if text := a.profile.Description.In(language); text != "" {
		settings = append(settings, setting{"setMyDescription", tgbotapi.Params{"description": text}})
	}
	if text := a.profile.Short.In(language); text != "" {
		settings = append(settings, setting{"setMyShortDescription", tgbotapi.Params{"short_description": text}})
	}
	return settings
}
