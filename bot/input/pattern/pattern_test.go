package pattern

import (
	"testing"

	"mancalabot/bot/chat/spelling"
)

func TestWhatAPatternFinds(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		want          Span
	}{
		{"give|giving up", "I am giving it up", 0b10100},
		{"give up", "give it all up", 0},
		{"give up", "up give", 0},
		{"give _up", "give it up", 0},
		{"give _up", "give it, give up", 0b1100},
		{"my @seed", "MY TAŞLAR", 0b11},
		{"my @seed", "my stones", 0b11},
		{"resign", "resgin", 1},
		{"resign", "design", 0},
		{"capture*", "cpatures", 1},
		{"undo", "udno", 1},
		{"undo", "unto", 0},
	} {
		var l Lexicon
		p, err := l.Parse(c.pattern, map[string]string{"seed": "stone taş*"}, 1)
		if err != nil {
			t.Fatal(err)
		}
		var words []Word
		for _, text := range spelling.Words(c.text) {
			words = append(words, Word{text, append(l.Exact(text), l.Near(text)...)})
		}
		if got := Find(p, words); got != c.want {
			t.Errorf("%q in %q: got %b, want %b", c.pattern, c.text, got, c.want)
		}
	}
}
