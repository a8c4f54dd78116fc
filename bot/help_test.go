package bot

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
)

func TestTheMenusLeadWithWhatMatters(t *testing.T) {
	menu := Commands()
	for i, want := range []string{"play", "challenge", "learn", "rules", "games", "help"} {
		if menu[i].Name != want {
			t.Errorf("command %d is %s, want %s", i+1, menu[i].Name, want)
		}
	}
}

func TestHelpNamesEveryCommandOnOnePhoneScreen(t *testing.T) {
	const width, height = 36, 24
	for _, voice := range render.Voices() {
		r := &request{voice: voice, ev: chat.Event{Private: true}}
		if err := r.help(typed.Args{}); err != nil {
			t.Fatal(err)
		}
		text := r.replies[0].Message.Text.String()
		for _, c := range commands() {
			if !slices.Contains(strings.Fields(text), "/"+c.name) {
				t.Errorf("%s: help lacks /%s", voice.Language(), c.name)
			}
		}
		rows := 0
		for line := range strings.SplitSeq(text, "\n") {
			rows += 1 + max(0, utf8.RuneCountInString(line)-1)/width
		}
		if rows > height {
			t.Errorf("%s: help takes %d rows, want at most %d:\n%s", voice.Language(), rows, height, text)
		}
	}
}

func TestEverySynonymIsOfACommand(t *testing.T) {
	for said, meant := range synonyms() {
		if _, ok := findCommand(meant); !ok {
			t.Errorf("%s stands for %s, which is no command", said, meant)
		}
	}
}
