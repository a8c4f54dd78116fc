package typed

import (
	"fmt"
	"strings"
	"testing"

	"mancalabot/bot/chat/spelling"
)

func TestParseLine(t *testing.T) {
	for text, want := range map[string]string{
		"/move c":                       "move [c] 0",
		"\ufeff  /MOVE@ThisBot   C!  ":  "move [c] 0",
		"/move İ #12":                   "move [i] 12",
		"/move #12, ı.":                 "move [i] 12",
		"/RESİGN":                       "resign [] 0",
		"/ move ｃ":                      "move [c] 0",
		"[C·5]":                         " [c] 0",
		"/board # 7":                    "board [] 7",
		"/board #99999999999999999999":  "board [] 9223372036854775807",
		"/challenge Lamlameta+Round":    "challenge [lamlameta round] 0",
		"Kuyudaki taşlar nasıl alınır?": " [kuyudaki taslar nasil alinir] 0",
	} {
		line := ParseLine(text)
		if got := fmt.Sprint(line.Command, " ", line.Args.Words, " ", line.Args.Game); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRuleset(t *testing.T) {
	for text, want := range map[string]string{
		"mangala":                   "mangala []",
		"Lamlameta (one round)":     "lamlameta+round []",
		"free round lam":            "lamlameta+round+free []",
		"lamlamtea":                 "lamlameta []",
		"mangla, six holes, chian":  "mangala+six+chain []",
		"a game of mangala six six": "mangala+six []",
		"mangala round":             "mangala [round]",
		"Mangala-Modern":            "mangala-modern []",
		"modern mangla":             "mangala-modern []",
		"modern":                    "mangala-modern []",
		"kalaha":                    "kalah []",
		"mancala":                   " []",
		"mancala oware":             "oware []",
		"chess":                     " [chess]",
		"":                          " []",
	} {
		rules, rest := Ruleset(spelling.Words(text))
		if got := fmt.Sprintf("%v %v", rules, rest); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParseLine(f *testing.F) {
	for _, seed := range []string{"/move@bot İ #12", "C·5", "/challenge lamlameta+round 3d", "#", "/\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		args := ParseLine(text).Args
		for _, word := range args.Words {
			if word == "" || strings.ContainsAny(word, " #/\n") {
				t.Fatalf("%q holds the word %q", text, word)
			}
		}
		if letter, ok := args.Letter(); ok && (letter < 'a' || letter > 'z') {
			t.Fatalf("%q is the letter %q", text, letter)
		}
		if _, rest := Ruleset(args.Numbered().Words); len(rest) > len(args.Words) {
			t.Fatalf("%q leaves %q", text, rest)
		}
	})
}

func TestSeedsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"kalah 6":                "kalah+seeds6 []",
		"kalah six":              "kalah+seeds6 []",
		"Kalah (six seeds)":      "kalah+seeds6 []",
		"6-seed kalah":           "kalah+seeds6 []",
		"kalah seeds 5":          "kalah+seeds5 []",
		"Kalah(6, 3) empty":      "kalah+seeds3+empty []",
		"kalah 4":                "kalah []",
		"kalah six holes":        "kalah []",
		"kalah 6 taş":            "kalah+seeds6 []",
		"altışar taşlı kalah":    "kalah+seeds6 []",
		"kalah boş kuyuyla alma": "kalah+empty []",
		"oware döngülü":          "oware+cycle []",
		"mangala six":            "mangala+six []",
		"mangala six holes":      "mangala+six []",
		"kalah 7":                "kalah [seeds7]",
		"kalah 1 seed":           "kalah [seeds1]",
		"kalah+seeds66":          "kalah [seeds66]",
		"kalah 4 seeds 6 seeds":  "kalah [seeds6]",
		"kalah(4,6)":             "kalah+seeds6 [holes4]",
		"kalah 5 sets":           "kalah [5 sets]",
		"kalah 3 rounds":         "kalah [3 rounds]",
		"oware c":                "oware [c]",
	} {
		if rules, rest := NamedRuleset(ParseLine(text).Args.Words); fmt.Sprint(rules, " ", rest) != want {
			t.Errorf("%q: got %v %v, want %s", text, rules, rest, want)
		}
	}
}
