package notation_test

import (
	"strings"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/notation"
)

func TestHouseRulesInWords(t *testing.T) {
	for text, want := range map[string]string{
		"kalah 6":                    "kalah f",
		"kalah 6 seeds 1 2":          "kalah+seeds6 a b",
		"Kalah(6,5) empty capture b": "kalah+seeds5+empty b",
		"kalah (6, 4) 3":             "kalah c",
		"three-seed kalah d":         "kalah+seeds3 d",
		"oware cycle F f":            "oware+cycle f a",
	} {
		if record, err := notation.Parse(text); err != nil || record.Game.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, record.Game, err, want)
		}
	}
	for text, want := range map[string]string{"kalah 7 seeds": "choose seeds3, seeds5", "kalah 3 seeds 5 seeds": "keep one"} {
		if _, err := notation.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", text, err, want)
		}
	}
}

func TestOGNKeepsAGameThatEndsAtItsFirstRepetition(t *testing.T) {
	g, err := engine.ParseRecord("oware+cycle 0,0,0,0,0,1/1,0,0,0,0,0/24:22/s f a a f b e c d d c e b")
	if err != nil || g.Position().Phase() != engine.Over {
		t.Fatalf("got %v, %v; want a game that is over", g.Position(), err)
	}
	text, _ := notation.OGN(g, notation.Heading{})
	read := func(text string) (record notation.Record) {
		for entry := range notation.Scan(strings.NewReader(text)) {
			if record, err = entry.Read(); err != nil {
				t.Fatal(err)
			}
		}
		return record
	}
	if got := read(text); got.Game != g || got.Warnings != nil {
		t.Errorf("got %v with %v from\n%s", got.Game, got.Warnings, text)
	}
	// Another program's file has no such tag.
	got := read(strings.Replace(text, "[HouseRules \"cycle\"]\n", "", 1))
	if got.Game.Position().Phase() != engine.Playing || len(got.Warnings) != 1 || got.Warnings[0].Doubt != notation.Repetition {
		t.Errorf("without the tag, got %v with %v", got.Game.Position(), got.Warnings)
	}
}
