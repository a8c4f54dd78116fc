package phrase

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"mancalabot/engine/match"
)

func TestAPhraseKeepsItsTerms(t *testing.T) {
	for text, want := range map[string]string{
		"I want to play oware, hard":                   "play oware hard",
		"play kalah, not too hard":                     "play kalah easy",
		"lets play lamlameta, one round, you go first": "play lamlameta round second",
		"en zor seviyede türk mangalası oynayalım":     "play modern master",
		"invite a friend to kalah, 12 hours per move":  "invite kalah 12hours",
		"invite a friend to oware, 1 day and 12 hours": "invite oware 1day 12hours",
		"invite a friend to kalah 3+2":                 "invite kalah 3+2",
		"play kalah 5 sets":                            "play kalah 5 sets",
		"kalah 3 seviye oyna":                          "play kalah level 3",
		"daha zor olsun":                               "play harder",
		"this is too easy, can you make it harder?":    "play harder",
		"make it easier":                               "play easier",
		"play kalah 6 level hard":                      "play kalah seeds6 hard",
		"I'll take D":                                  "move d",
		"C'yi oyna":                                    "move c",
		"play my third hole":                           "move 3",
		"turn off notifications":                       "settings mute on",
		"bildirimleri aç":                              "settings mute off",
		"use pictures and speak turkish":               "settings picture turkish",
		"https://t.me/x?start=join7K3MQ9XZ2B":          "join 7k3mq9xz2b",
	} {
		d := Decide(text)
		if got := strings.Join(append([]string{string(d.Intent)}, d.Words...), " "); got != want || d.Tentative {
			t.Errorf("%q: got %q (tentative: %v), want %q", text, got, d.Tentative, want)
		}
	}
}

func TestAPhraseKeepsItsGamesNumber(t *testing.T) {
	for text, want := range map[string]match.ID{"undo game 2": 2, "play d in game 1": 1, "game 12, undo": 12, "2. oyunda geri al": 2, "play 1 game of kalah": 0} {
		if d := Decide(text); d.Number != want || d.Intent == None {
			t.Errorf("%q: got %s in game %d, want game %d", text, d.Intent, d.Number, want)
		}
	}
}

func TestNoMoveWithoutAsking(t *testing.T) {
	for _, text := range []string{
		"should I play c?", "can I play c", "c?", "don't play c", "not c", "c or d", "I want a", "play a", "so do I", "I play a lot",
		"what if I play c", "c oynama", "c oynamayacağım", "c mi oynasam", "c değil", "maybe c", "c is bad", "you played c", "plan b",
		"c was a mistake", "I played c", "anything but c", "c, no wait", "I might play c", "c is good", "c oynamak istemiyorum", "I can't play c",
	} {
		if d := Decide(text); d.Intent == Move && !d.Tentative {
			t.Errorf("%q plays %v", text, d.Words)
		}
	}
}

func TestAnUnknownTermIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"let's play bao": "bao", "play oware on nightmare": "nightmare", "I want to play oware, insane": "insane",
		"play congkak with my friend": "congkak", "bao oynayalım": "bao", "let's play chess": "chess", "teach me bao": "bao",
	} {
		if d := Decide(text); d.Intent != None || !slices.Equal(d.Unknown, []string{want}) {
			t.Errorf("%q: got %s, with %v unknown", text, d.Intent, d.Unknown)
		}
	}
}

func TestAWrongFileIsRefused(t *testing.T) {
	for _, text := range []string{"[intents.play]\nsays = 'go'", "negative_ending = '('", "[intents.play]\nsay = '@missing go'"} {
		if _, err := load(fstest.MapFS{"examples/xx.toml": {Data: []byte(text)}}); err == nil {
			t.Errorf("%q was loaded", text)
		}
	}
}

func TestAnyTextGetsAKnownIntent(t *testing.T) {
	known := append(Intents(), None)
	part := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"play", "a", "#", "#3", "3", "d", "'", ",", "not", "\u0301", "game"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(part, 0, 50).Draw(t, "words"), " ")
		if d := Decide(text); !slices.Contains(known, d.Intent) {
			t.Fatalf("got %q", d.Intent)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := load(files); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDecide(b *testing.B) {
	for b.Loop() {
		Decide("I want to play oware agianst the computer, hard")
	}
}
