package telegram

import (
	"slices"
	"testing"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestShortMenusReplaceTheDefaultInEachLanguageEvenIfOneFails(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{Commands: []chat.Command{
		{Name: "move", Description: chat.Localized{"am": "ዝራ", "en": "Sow", "tr": "Dağıt"}, Menus: chat.GroupMenu},
		{Name: "help", Description: chat.Localized{"en": "Help"}, Menus: chat.GroupMenu},
		{Name: "unlisted", Description: chat.Localized{"en": "In no menu"}},
	}})
	for _, language := range []string{"", "tr"} {
		params := tgbotapi.Params{"commands": `[{"command":"old","description":"Old"}]`}
		params.AddNonEmpty("language_code", language)
		if err := r.api.call(t.Context(), "setMyCommands", params, nil); err != nil || r.tg.Menu(fake.DefaultScope, language) == nil {
			t.Fatalf("%q: the default menu was not set: %v", language, err)
		}
	}
	r.tg.Fail("setMyCommands", badRequest("no"), fake.BadGateway())
	r.start(nil).tg.Wait("the menu", func() bool { return r.tg.Menu(fake.DefaultScope, "tr") == nil })
	for language, move := range map[string]string{"": "Sow", "tr": "Dağıt"} {
		want := []fake.Command{{Name: "move", Description: move}, {Name: "help", Description: "Help"}}
		if old, short := r.tg.Menu(fake.DefaultScope, language), r.tg.Menu(fake.GroupScope, language); old != nil || !slices.Equal(short, want) {
			t.Errorf("%q: the default menu is %v, and that of groups %v", language, old, short)
		}
	}
	r.wantLogged("cannot set the command menu")
}
