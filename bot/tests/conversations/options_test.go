package conversations

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
)

// named is an event whose options come by name, as on Discord.
func (s core) named(who, command string, options map[string]string) chat.Event {
	ev := s.Event(chat.MessageEvent, who, "guild")
	ev.Text, ev.Options = command, options
	return ev
}

func TestOptionsAreReadByName(t *testing.T) {
	for _, c := range []struct {
		command string
		options map[string]string
		want    []string
	}{
		{"/settings", map[string]string{"style": "picture", "language": "tr", "my": "confirm on"}, []string{"Resim", "Türkçe", "iki kez seçerek onaylarsın"}},
		{"/settings", map[string]string{"style": "emoji", "daily": "9 istanbul"}, []string{"chat: Emoji", "Daily puzzle: 09:00 Europe/Istanbul"}},
		{"/settings", map[string]string{"my": "words"}, []string{"I describe the board in sentences"}},
		{"/rules", map[string]string{"game": "mangala even", "question": "how do I capture"}, []string{"even capture reading"}},
		{"/challenge", map[string]string{"game": "lamlameta 1", "time": "d"}, []string{"cannot use that as the time"}},
		{"/challenge", map[string]string{"game": "oware", "time": "3d", "hints": "hints"}, []string{"Oware", "3 days", "Hints are allowed"}},
		{"/play", map[string]string{"game": "kalah level 2", "sets": "3"}, []string{"Kalah · game 1 · level 2", "Set 1 of 3"}},
		{"/play", map[string]string{"game": "kalah 6", "level": "level4"}, []string{"Kalah (six seeds) · game 1 · level 4"}},
		{"/puzzle", map[string]string{"game": "kalah", "hole": "oware"}, []string{"“oware” is not a hole"}},
	} {
		s := newCore(t)
		s.Deliver(s.named("aylin", c.command, c.options))
		var got string
		for _, m := range s.Screen("guild") {
			got += m.Text + "\n"
		}
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s %v lacks %q:\n%s", c.command, c.options, want, got)
			}
		}
	}
}

func TestOneRefusedOptionSetsNone(t *testing.T) {
	s := newCore(t)
	s.Deliver(s.named("aylin", "/settings", map[string]string{"style": "emoji", "my": "nonsense"}))
	s.wantLast("guild", "no setting “nonsense”")
	s.Say("aylin", "guild", "/settings")
	s.wantLast("guild", "style in this chat: Text")
}

func TestMenusAreShortAndRequiredOptionsComeFirst(t *testing.T) {
	for menu, want := range map[chat.Menus]int{chat.PrivateMenu: 9, chat.GroupMenu: 8, chat.AdminMenu: 10} {
		if got := len(slices.DeleteFunc(bot.Commands(), func(c chat.Command) bool { return c.Menus&menu == 0 })); got != want {
			t.Errorf("menu %d has %d commands, want %d", menu, got, want)
		}
	}
	for _, c := range bot.Commands() {
		for i, o := range c.Options {
			if o.Required && i > 0 && !c.Options[i-1].Required {
				t.Errorf("/%s requires %s after an optional one", c.Name, o.Name)
			}
		}
	}
}

func TestWhatAPlatformWithholdsIsNamed(t *testing.T) {
	s := newCore(t)
	ev := s.Said("aylin", "club", "/ban")
	ev.Unaddressed = true
	if s.Deliver(ev); len(s.Screen("club")) > 0 {
		t.Errorf("another bot's command got %v", s.Screen("club"))
	}

	ev = s.Said("aylin", "club", "/challenge mangala")
	ev.Unaddressed, ev.HidesReplies = true, true
	s.Deliver(ev)
	s.wantLast("club", "type @ and pick them")

	ev = s.Said("aylin", "guild", "/settings picture")
	ev.MissingPicturePermission = "Attach Files"
	s.Deliver(ev)
	s.wantLast("guild", "permission “Attach Files”")

	s.AdminErr = chat.ErrAdminsHidden
	s.Say("aylin", "club", "/settings emoji")
	s.wantLast("club", "Make me an admin")
}
