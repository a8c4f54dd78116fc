package telegram

import (
	"slices"
	"testing"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestShortMenusReplaceTheMenuOfAllCommands(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{Commands: []chat.Command{
		{Name: "move", Description: chat.Localized{"en": "Sow", "tr": "Dağıt"}},
		{Name: "help", Description: chat.Localized{"en": "Help"}, Menus: chat.GroupMenu},
	}})
	for _, language := range []string{"", "tr"} {
		params := tgbotapi.Params{"commands": `[{"command":"move","description":"Sow"},{"command":"help","description":"Help"}]`}
		params.AddNonEmpty("language_code", language)
		if err := r.api.call(t.Context(), "setMyCommands", params, nil); err != nil || len(r.tg.Menu(fake.DefaultScope, language)) != 2 {
			t.Fatalf("%q: the default menu was not set: %v", language, err)
		}
	}
	r.publishMenu(t.Context())
	for _, language := range []string{"", "tr"} {
		old, short := r.tg.Menu(fake.DefaultScope, language), r.tg.Menu(fake.GroupScope, language)
		if old != nil || !slices.Equal(short, []fake.Command{{Name: "help", Description: "Help"}}) {
			t.Errorf("%q: the default menu is %v, and that of groups %v", language, old, short)
		}
	}
}

func TestTheMenuIsSetInEachLanguageEvenIfOneFails(t *testing.T) {
	r := newRig(t, fake.Options{}, Config{Commands: []chat.Command{
		{Name: "move", Description: chat.Localized{"am": "ዝራ", "en": "Sow", "tr": "Dağıt"}, Menus: chat.GroupMenu},
		{Name: "help", Description: chat.Localized{"en": "Help"}, Menus: chat.GroupMenu},
	}})
	r.tg.Fail("setMyCommands", fake.Failure{Code: 400, Description: "Bad Request: no"}, fake.BadGateway())
	r.start(nil).tg.Wait("the menu", func() bool { return r.tg.Menu(fake.GroupScope, "tr") != nil })
	for language, move := range map[string]string{"": "Sow", "tr": "Dağıt"} {
		want := []fake.Command{{Name: "move", Description: move}, {Name: "help", Description: "Help"}}
		if got := r.tg.Menu(fake.GroupScope, language); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", language, got)
		}
	}
	r.wantLogged("cannot set the command menu")
}
