package conversations

import (
	"fmt"
	"testing"
)

func TestTelegramInlineCardTakesHouseRules(t *testing.T) {
	p := newTelegramPlay(t)
	if cards := p.aylin.Query("oware"); len(cards) != 2 {
		t.Errorf("%d cards, want Oware with and without its house rule", len(cards))
	}
	p.see(p.startInline("kalah(6,6) 1d"), "Kalah (six seeds)")
}

func TestDiscordSuggestsHouseRules(t *testing.T) {
	s := newDiscordStage(t)
	for typed, want := range map[string]string{
		"kalah 6 seeds": "[Kalah (six seeds) Kalah (six seeds, empty capture)]",
		"oware cy":      "[Oware (cycle)]",
	} {
		var names []string
		for _, c := range s.server.User("aylin").Complete(s.channel, "play", "game", typed) {
			names = append(names, c.Name)
		}
		if fmt.Sprint(names) != want {
			t.Errorf("%q: got %v, want %s", typed, names, want)
		}
	}
}
