package notation_test

import (
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"mancalabot/engine"
	"mancalabot/engine/notation"
)

const (
	usual = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S"
	// circling comes back after the twelve moves of circle.
	circling = "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"
	circle   = "FfAaBbCcDdEe"
)

//go:embed testdata/club.ogn
var club string

// describe gives a line for each record of text and each warning.
func describe(t testing.TB, text string) (lines []string) {
	t.Helper()
	for entry, err := range notation.Scan(notation.Decode(strings.NewReader(text))) {
		if err != nil {
			t.Fatal(err)
		}
		record, err := entry.Read()
		if bad, ok := errors.AsType[*notation.Error](err); ok {
			lines = append(lines, fmt.Sprintf("%d: %v", bad.Line, bad))
			continue
		}
		lines = append(lines, fmt.Sprintf("%d: %v", entry.Line, record.Game))
		for _, w := range record.Warnings {
			lines = append(lines, fmt.Sprintf("%d: %v", w.Line, w))
		}
	}
	return lines
}

func TestSpellings(t *testing.T) {
	const north = "oware 1,2,3,4,5,6/1,2,3,4,5,6/2:4/n"
	for want, spellings := range map[string][]string{
		"oware f a b b": {
			"oware f a b b", "OWARE F A B B", "oware F f B e", "Oware FfBe", "oware 1.Ff 2.Be", "oware 1. F f, 2. B e *",
			"FfBe", "F f B e", "1. F f\n2. B e", "{note}\n1. F f 2. B e 1-0", usual + " moves FfBe", usual + " moves F f B e",
			"oware " + usual + " f a b b", "oware 4,4,4,4,4,4/4,4,4,4,4,4/0:0/s FfBe",
			`[Variant "Oware Abapa"] [South “Ama”] 1. F f 2. B e`, "[Event \"\"]\n\n[Site \"]\"]\n\n1. F $1 f?!\n\n2. B e",
		},
		"oware f a =": {"oware F f =", "[Termination \"agreed\"]\n1. F f"},
		"oware f":     {"oware F", "oware f", usual + " moves F", usual + " F", "1. F"},
		"oware d c": {
			"oware d1e2 c2b1", "d1e2 c2b1", "Oware 1. D1E2 C2B1", "[Variant \"Oware\"]\n[P1 \"Ama\"]\n\n1. d1e2 { [%clk 0:05:00] } c2b1 *",
		},
		// Twelve seeds go right round, and pass over the hole that they came from.
		"oware 12,0,0,0,0,0/6,6,6,6,6,6/0:0/s a":      {"12-0-0-0-0-0-6-6-6-6-6-6-0-0-S a1b1"},
		"kalah 0,0,0,3,2,1/7,7,7,7,7,7/0:0/s f e f d": {"kalah 0,0,0,3,2,1/7,7,7,7,7,7/0:0/s 6-5-6-4"},
		"kalah+seeds6 a b f":                          {"kalah 6 seeds 1-2 8"},
		north + " f":                                  {"1-2-3-4-5-6-6-5-4-3-2-1-2-4-N a", "oware 1-2-3-4-5-6-6-5-4-3-2-1-2-4-N a"},
		north + " f =":                                {"1-2-3-4-5-6-6-5-4-3-2-1-2-4-N a ="},
		"oware":                                       {usual, usual + " moves", `[Result "*"]`},
		north + " f b": {
			north + " a B", north + " f b", "1-2-3-4-5-6-6-5-4-3-2-1-2-4-N moves aB",
			"[FEN \"1-2-3-4-5-6-6-5-4-3-2-1-2-4-N\"]\n1... a 2. B",
		},
		north + " a":  {north + " a", "1-2-3-4-5-6-6-5-4-3-2-1-2-4-N moves f"},
		"kalah c f e": {"kalah 3 6 2", "kalah 3 6 2.", "kalah 3-6 9", "kalah 1. 3–6 9", "kalah 3-6 2", "Kalah 3, 6, 2", "kalah 1. 3 6 2. 2", "kalah C f E", "kalah 4,4,4,4,4,4/4,4,4,4,4,4/0:0/s 3 6 2"},
		"mangala f f": {"mangala F f"},
	} {
		for _, text := range spellings {
			if got := describe(t, text); !slices.Equal(got, []string{"1: " + want}) {
				t.Errorf("%q was read as %q, want %q", text, got, want)
			}
		}
	}
}

func TestAFileOfGames(t *testing.T) {
	text := club + "[Variant \"Oware Abapa\"]\n[Variant \"Oware Abapa\"]\n1. A\n1. B\n\nMANGALA  b\n"
	want := []string{
		"1: oware f a b b", "12: oware 1,0,0,0,0,1/1,0,0,0,1,1/21:22/n e f d", "18: oware", "19: oware a", "21: oware b", "23: mangala b",
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), utf16} {
		if diff := cmp.Diff(want, describe(t, saved)); diff != "" {
			t.Errorf("%.20q:\n%s", saved, diff)
		}
	}
	if got, want := only(t, text).Players, [2]string{`Ama "Swift" Osei`, "Aylin Şahin"}; got != want {
		t.Errorf("the players are %q, want %q", got, want)
	}
}

func TestPlayers(t *testing.T) {
	for text, want := range map[string][2]string{
		`[P1 "Ama"] [P2 "Kofi"] 1. d1e2`:                  {"Ama", "Kofi"},
		"[South \"Jos\xe9\"] [North \"Kofi\"] 1. F":       {"", "Kofi"},
		"\uFEFF[South \"Jos\xe9\"] [North \"Şule\"] 1. F": {"", "Şule"},
	} {
		if got := only(t, text); got.Players != want || got.Game.Len() != 1 {
			t.Errorf("%q: got %+v, want %q and one move", text, got, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"[FEN \"0-0-0-0-1-1-1-1-0-0-0-1-23-20-S\"]\n1. F+2\nb 2. E": "3: the game ends at move 1; the record's 2 more are left out",
		circling + " moves " + circle:                               "1: the record stops at move 12, where a position stands for the second time",
		"1. F f+2":                                                  "1: move 2 takes 0, and the record marks another capture",
		"kalah 6":                                                   `1: 6 was read as a move; for 6 seeds in each hole, write "kalah 6 seeds"`,
		"Kalah+empty 4.":                                            "1: 4 was read as a move",
		"[Event \"\"]\n[Site \"Lom\xe9\"]\n1. F":                    "2: the text is not UTF-8",
		"oware F f B E":                                             "1: the letters were read as columns",
	} {
		if got := describe(t, text); len(got) != 2 || !strings.HasPrefix(got[1], want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		text    string
		problem notation.Problem
		want    string
	}{
		{"chess e4", notation.UnknownGame, `1: there is no game "chess"`},
		{"oware+six F f", notation.UnknownGame, `"six"`},
		{"[HouseRules \"six\"]", notation.UnknownGame, `"six"`},
		{"[Event \"\"]\n[Variant \"Grand Slam\"]\n1. F", notation.OtherVariant, `2: the variant is "Grand Slam"`},
		{"4-4-4-4-S moves Ff", notation.BadPosition, "is not 14 counts"},
		{"\n[FEN \"5-4-4-4-4-4-4-4-4-4-4-4-0-0-S\"]", notation.BadPosition, "2: starting position: the holes and winnings add up to 49"},
		{"[FEN \"" + usual + " a\"]", notation.BadPosition, "is not 14 counts"},
		{"kalah 4,4/4,4/0:0/s 3", notation.BadPosition, "6 holes a row"},
		{"[South Ama]\n[North \"Kofi\"]\n1. F", notation.BadTag, `1: "[South Ama]" is not a tag`},
		{"1. F f\n{so\n2. B", notation.Unmatched, `2: "{" has no partner`},
		{"1. F (1. A\n(1. B) f", notation.Unmatched, `1: "(" has no partner`},
		{"1. F f)", notation.Unmatched, `")" has no partner`},
		{"1. F f\n2. G", notation.NotAMove, `2: move 3: "G" is not a move`},
		{"1. F f 1-0 B", notation.NotAMove, `move 3: "B"`},
		{"oware F f B x", notation.NotAMove, `move 4: "x"`},
		{"oware fabb", notation.NotAMove, "single letters with spaces between"},
		{"kalah 3 7", notation.NotAMove, `move 2: "7"`},
		{"kalah 14", notation.NotAMove, `move 1: "14"`},
		{"kalah 12", notation.WrongSide, "move 1: 12 is north's hole"},
		{"kalah 3-6 9 1", notation.WrongSide, "move 4: 1 is south's hole, so a move may be missing; north can play 8, 10, 11, 12, 13"},
		{"kalah 3-6-9-8", notation.NoExtraTurn, "move 3: a hyphen marks 9"},
		{"oware d1e2 c1b1", notation.WrongSide, "move 2: c1 is south's hole"},
		{"oware d1e2 c2c1", notation.OtherLastHole, "move 2: the last seed of c2c1"},
		{"oware d1e2 f", notation.NotAMove, `move 2: "f"`},
		{usual + " a", notation.WrongSide, "move 1: a is north's hole"},
		{"1. F f\n2.\xa0B", notation.NotUTF8, "2: the text is not UTF-8"},
		{"[South \"\x95\x5c\"]\n1. F", notation.NotUTF8, "1: the text is not UTF-8"},
		{"kalah\xa0c", notation.NotUTF8, "1: the text is not UTF-8"},
		{"kalah 3 f", notation.NotAMove, `move 2: "f"`},
		{"1. F f 2. e", notation.WrongSide, "move 3 (2. e): e is north's hole"},
		{"oware FfBE", notation.WrongSide, "move 4: E is south's hole"},
		{usual + " moves f a", notation.WrongSide, "move 1: f is north's hole"},
		{"1. B a\n2. A a", notation.Illegal, "2: move 4 (2... a): cannot play a: that hole is empty; north can play b, c, d, e, f"},
		{"kalah 3 3", notation.Illegal, "move 2: cannot play 3: that hole is empty; south can play 1, 2, 4, 5, 6"},
		{"mangala = a", notation.Illegal, "1: move 2: cannot play a: the game is over; the record should end before it"},
		{"mangala" + strings.Repeat(" a", 100_001), notation.TooLong, "at most 100000 moves"},
		{"{" + strings.Repeat(strings.Repeat("x", 999)+"\n", 1100), notation.TooLong, "must be under"},
	} {
		if got := describe(t, c.text); len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%.60q: got %q, want %q", c.text, got, c.want)
		}
		for entry := range notation.Scan(strings.NewReader(c.text)) {
			_, err := entry.Read()
			if bad, ok := errors.AsType[*notation.Error](err); !ok || bad.Problem != c.problem {
				t.Errorf("%.60q: got %#v, want problem %d", c.text, err, c.problem)
			}
		}
	}
}

// only reads the first record of text.
func only(t testing.TB, text string) notation.Record {
	t.Helper()
	for entry := range notation.Scan(notation.Decode(strings.NewReader(text))) {
		record, err := entry.Read()
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		return record
	}
	t.Fatalf("no record in %q", text)
	return notation.Record{}
}

func TestOGNIsWritten(t *testing.T) {
	g := only(t, "oware 1,0,0,0,0,1/1,0,0,0,1,1/21:22/n e f d").Game
	got, _ := notation.OGN(g, notation.Heading{
		Date: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC), Players: [2]string{"A \"B\"\n\\", ""}, Result: engine.NorthWins,
	})
	const want = `[Variant "Oware Abapa"]
[Event "?"]
[Site "?"]
[Date "2026.03.04"]
[Round "?"]
[South "A \"B\" \\"]
[North "?"]
[Result "0-1"]
[FEN "1-0-0-0-0-1-1-1-0-0-0-1-21-22-N"]

1... b 2. F+2 c
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if text, ok := notation.OGN(only(t, "kalah c").Game, notation.Heading{}); ok {
		t.Errorf("Kalah was written as %s", text)
	}
}

// checkOGN writes g, if it is Oware, and reads it back.
func checkOGN(t testing.TB, g engine.Game) {
	t.Helper()
	players := [2]string{`"] {(\`, "Şule “Ş” ]"}
	text, ok := notation.OGN(g, notation.Heading{Players: players})
	if !ok {
		return
	}
	if got := only(t, text); got.Game != g || got.Players != players || got.Warnings != nil {
		t.Fatalf("%v was read back as %+v from\n%s", g, got, text)
	}
}

func TestOGNReadsBackTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range engine.Rulesets() {
		if rules.Name() != "oware" {
			continue
		}
		for range 40 {
			g := engine.NewGame(rules)
			for g.Position().Phase() != engine.Over {
				moves := g.LegalMoves()
				g, _ = g.Play(moves[random.IntN(len(moves))])
			}
			part := g.Rewind(random.IntN(g.Len()))
			agreed, _ := part.Play(engine.Agree)
			for _, g := range []engine.Game{g, part, agreed, only(t, fmt.Sprint(rules, " ", part.Position())).Game} {
				checkOGN(t, g)
			}
		}
	}
}

// Every record gives a short error with its line, or a game that both notations carry unchanged.
func FuzzScan(f *testing.F) {
	for _, seed := range []string{club, circling + " moves " + circle, "oware F f B e =\r\nkalah 1. 3 6 2", "mangala + six a", "kalah 3-6 9", "d1e2 c2b1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for entry, err := range notation.Scan(notation.Decode(strings.NewReader(text))) {
			if err != nil {
				t.Fatal(err)
			}
			record, err := entry.Read()
			if err != nil {
				bad, ok := errors.AsType[*notation.Error](err)
				if !ok || bad.Line < entry.Line || len(err.Error()) > 700 || strings.ContainsAny(err.Error(), "\r\n") {
					t.Fatalf("the error is not one short line with its place: %#v", err)
				}
				continue
			}
			if again, err := notation.Parse(record.Game.String()); err != nil || again.Game != record.Game {
				t.Fatalf("%v was read back as %v, %v", record.Game, again.Game, err)
			}
			checkOGN(t, record.Game)
		}
	})
}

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
	if got := only(t, text); got.Game != g || got.Warnings != nil {
		t.Errorf("got %v with %v from\n%s", got.Game, got.Warnings, text)
	}
	// Another program's file has no such tag.
	got := only(t, strings.Replace(text, "[HouseRules \"cycle\"]\n", "", 1))
	if got.Game.Position().Phase() != engine.Playing || len(got.Warnings) != 1 || got.Warnings[0].Doubt != notation.Repetition {
		t.Errorf("without the tag, got %v with %v", got.Game.Position(), got.Warnings)
	}
}
