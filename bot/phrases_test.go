package bot

import (
	"slices"
	"testing"

	"mancalabot/bot/input/phrase"
	"mancalabot/render"
)

func TestEveryCommandHasPhrases(t *testing.T) {
	for _, c := range Commands() {
		if c.Name != "challenge" && !slices.Contains(phrase.Intents(), phrase.Intent(c.Name)) {
			t.Errorf("/%s has no examples", c.Name)
		}
	}
}

func TestAButtonsLabelDoesWhatTheButtonDoes(t *testing.T) {
	for key, want := range map[render.Key]phrase.Intent{
		"button.friend": "invite", "button.puzzle": "puzzle", "button.learn_this": "learn", "button.learn": "learn", "button.why": "why",
		"button.accept": "accept", "button.decline": "decline", "button.cancel": "cancel", "button.rules": "rules", "button.resign": "resign",
		"button.resign_no": phrase.No, "button.agree": "accept", "button.claim": "claim", "button.draw": "draw", "button.undo": "undo",
		"button.endround": "endround", "button.rematch": "rematch", "button.play": "play", "button.habits": "settings", "button.hint": "hint",
		"button.review": "review", "button.computer": "play", "button.resign_yes": "resign", "button.forget": "forget",
		"button.watch": "watch", "button.pictures": "settings", "more.own_view": "board", "phrase.go_ahead": phrase.Yes,
	} {
		for _, v := range render.Voices() {
			if got := phrase.Decide(v.Label(key)).Intent; got != want {
				t.Errorf("%q: got %s, want %s", v.Label(key), got, want)
			}
		}
	}
}
