package conversations

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
	"mancalabot/render"
)

func TestTelegramMenusAndProfileInEachLanguage(t *testing.T) {
	s := newTelegram(t)
	s.Server.Wait("the last setting", func() bool { return s.Server.Profile("tr").Short != "" })
	for code, language := range map[string]string{"": chat.Fallback, "tr": "tr"} {
		for scope, menu := range map[faketelegram.Scope]chat.Menus{
			faketelegram.PrivateScope: chat.PrivateMenu, faketelegram.GroupScope: chat.GroupMenu, faketelegram.AdminScope: chat.AdminMenu,
		} {
			var want []faketelegram.Command
			for _, c := range bot.Commands() {
				if c.Menus&menu != 0 {
					want = append(want, faketelegram.Command{Name: c.Name, Description: c.Description[language]})
				}
			}
			if got := s.Server.Menu(scope, code); !slices.Equal(got, want) || len(got) < 6 || len(got) > 10 {
				t.Errorf("%s in %s: got %v, want %v", scope, language, got, want)
			}
		}
		want := faketelegram.Profile{Description: render.Profile(chat.Operator{}).Description[language], Short: render.Profile(chat.Operator{}).Short[language]}
		if got := s.Server.Profile(code); got != want {
			t.Errorf("%s: got %v, want %v", language, got, want)
		}
	}
}

func TestTelegramColoursAndSounds(t *testing.T) {
	s := newTelegram(t)
	check := func(label, style string, silent bool) {
		t.Helper()
		m := s.club.Last()
		if b, ok := m.Button(label); !ok || b.Style != style || m.Silent != silent {
			t.Errorf("%s has the style %q, and silent is %v: %s", label, b.Style, m.Silent, m)
		}
	}
	s.say(s.bora, s.club, "/challenge @aylin mangala")
	check("Accept", "success", false)
	s.press(s.aylin, s.club, "Accept")
	check("C", "", false)
	s.say(s.aylin, s.club, "/resign")
	check("Yes, resign", "danger", true)
}

func TestTelegramInvitationIsSharedOrCopied(t *testing.T) {
	for label, passOn := range map[string]func(*testing.T, faketelegram.Button) string{
		"Copy the code": func(_ *testing.T, b faketelegram.Button) string { return b.Copy.Text },
		"Send to a friend": func(t *testing.T, b faketelegram.Button) string {
			query, err := url.ParseQuery(strings.TrimPrefix(b.URL, "https://t.me/share/url?"))
			if err != nil || query.Get("text") != "Play Mangala with me!" {
				t.Errorf("%s: %v", b.URL, err)
			}
			return "/start " + strings.TrimPrefix(query.Get("url"), "https://t.me/"+faketelegram.BotName+"?start=")
		},
	} {
		t.Run(label, func(t *testing.T) {
			s := newTelegram(t)
			s.say(s.aylin, s.aylin.Private(), "/invite mangala")
			b, _ := s.aylin.Private().Last().Button(label)
			s.say(s.bora, s.bora.Private(), passOn(t, b))
			s.see(s.bora.Private(), "Bora to move")
			for _, m := range s.aylin.Private().Showing() {
				if _, ok := m.Button(label); ok {
					t.Errorf("the used invitation is still offered: %s", m)
				}
			}
		})
	}
}
