package telegram

import (
	"slices"
	"testing"

	fake "mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

func TestShortMenusReplaceTheMenuOfAllCommands(t *testing.T) {
	commands := []chat.Command{
		{Name: "move", Description: chat.Localized{"en": "Sow", "tr": "Dağıt"}},
		{Name: "help", Description: chat.Localized{"en": "Help"}},
	}
	r := newRig(t, fake.Options{}, Config{Commands: commands})
	r.publishMenu(t.Context())
	if got := r.tg.Menu(fake.DefaultScope, "tr"); len(got) != 2 {
		t.Fatalf("the default menu is %v", got)
	}
	commands[1].Menus = chat.GroupMenu
	r.publishMenu(t.Context())
	for _, language := range []string{"", "tr"} {
		old, short := r.tg.Menu(fake.DefaultScope, language), r.tg.Menu(fake.GroupScope, language)
		if old != nil || !slices.Equal(short, []fake.Command{{Name: "help", Description: "Help"}}) {
			t.Errorf("%q: the default menu is %v, and that of groups %v", language, old, short)
		}
	}
}
