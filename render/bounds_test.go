package render

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

var longNames = Names{
	{{Kind: chat.Verbatim, Text: strings.Repeat("🎲", 300)}},
	{{Kind: chat.Mention, Text: strings.Repeat("Ş", 300)}},
}

// everywhere runs check for each language and ruleset.
func everywhere(t *testing.T, check func(*testing.T, Voice, engine.Ruleset)) {
	for code, v := range voices() {
		for _, rs := range engine.Rulesets() {
			t.Run(code+"/"+rs.String(), func(t *testing.T) { check(t, v, rs) })
		}
	}
}

// randomGame plays a seeded game to its end, or for 250 moves.
func randomGame(rs engine.Ruleset) engine.Game {
	random := rand.New(rand.NewPCG(1, 2))
	g := engine.NewGame(rs)
	for g.Position().Phase() != engine.Over && g.Len() < 250 {
		moves := slices.Collect(rs.Moves(g.Position()).All())
		if g.Position().Phase() == engine.LotDue {
			moves = []engine.Move{engine.LotSouth, engine.LotNorth}
		}
		g = must(g.Play(moves[random.IntN(len(moves))]))
	}
	return g
}

// crowded returns a position with 10 in south's A and B, 11 in north's A and 12
// in north's last hole.
func crowded(rs engine.Ruleset) engine.Position {
	gap := strings.Repeat(",0", rs.Start().Columns()-2)
	if rs.Counters() < 43 {
		rs = rs.Base() // the same board, with enough counters
	}
	return parseGame(fmt.Sprintf("%s 10,10%s/11%s,12/%d:0/s", rs, gap, gap, rs.Counters()-43)).Position()
}

// refusals returns the error of each hole and lot that cannot be played.
func refusals(g engine.Game) []*engine.IllegalMove {
	moves := []engine.Move{engine.LotSouth}
	for column := range 12 {
		moves = append(moves, engine.Move(column))
	}
	var all []*engine.IllegalMove
	for _, m := range moves {
		if e, ok := errors.AsType[*engine.IllegalMove](g.Ruleset().Check(g.Position(), m)); ok {
			all = append(all, e)
		}
	}
	return all
}

func checkFits(t *testing.T, text chat.Text, limit int) {
	t.Helper()
	if n := Length(text); n == 0 || n >= limit || strings.Contains(text.String(), "<no value>") {
		t.Errorf("want 1 to %d characters and no unfilled placeholder, got %d: %s", limit-1, n, text)
	}
}

func gridOf(board chat.Text) string {
	return board[slices.IndexFunc(board, func(s chat.Span) bool { return s.Kind == chat.Block })].Text
}

func TestTextBoardFitsAPhone(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		boards, whole := []chat.Text{v.Board("", rs, crowded(rs), longNames)}, randomGame(rs)
		for n := range whole.Len() + 1 {
			m := matchAt(whole.Rewind(n), 0, "Aylin", "Bora")
			boards = append(boards, v.boardOf(m, engine.South).text(), v.boardOf(m, engine.North).text())
		}
		for _, board := range boards {
			block := gridOf(board)
			for line := range strings.SplitSeq(block, "\n") {
				if len(line) > 26 || strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII }) {
					t.Fatalf("%q is not ASCII within 26 columns, in:\n%s", line, block)
				}
			}
		}
	})
}

func TestEmojiBoardFitsAPhoneAndMakesNoFlags(t *testing.T) {
	isLetter := func(r rune) bool { return unicode.Is(unicode.Regional_Indicator, r) }
	invisible := strings.NewReplacer("\uFE0F", "", "\u20E3", "", "\u200B", "")
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		p, want := crowded(rs), rs.Start().Columns()
		if rs.HasStores() {
			want += 4
		}
		for _, line := range strings.Split(v.Board(Emoji, rs, p, longNames).String(), "\n")[1:4] {
			if n := utf8.RuneCountInString(invisible.Replace(line)); n != want || n > 12 {
				t.Errorf("%q has %d emoji, want one a hole, two a store and at most 12", line, n)
			}
			runes := []rune(line)
			for i := range len(runes) - 1 {
				if isLetter(runes[i]) && isLetter(runes[i+1]) {
					t.Errorf("%q holds a flag", line)
				}
			}
		}
	})
}

func TestEveryStyleShowsLargeCounts(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		for _, style := range Styles() {
			board := strings.ReplaceAll(v.Board(style, rs, crowded(rs), sampleNames).String(), "🔟", "10 ")
			for n, holes := range map[int]int{10: 2, 11: 1, 12: 1} {
				if strings.Count(board, strconv.Itoa(n)) != holes {
					t.Errorf("%s: want %d shown for %d holes:\n%s", style, n, holes, board)
				}
			}
		}
	})
}

func TestStoriesAndRefusalsAreBounded(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		whole := randomGame(rs)
		for n := whole.Len(); n > 0; n -= 5 {
			g := whole.Rewind(n)
			checkFits(t, v.DescribeMoves(g, 0, longNames), 900)
			for _, e := range refusals(g) {
				checkFits(t, v.Illegal(rs, g.Position(), e), 190)
			}
		}
	})
}

func TestRareStoriesAreBoundedAndWhole(t *testing.T) {
	for line := range strings.Lines(readText("testdata/stories.txt")) {
		record, ok := strings.CutPrefix(strings.TrimSpace(line), "> ")
		if !ok {
			continue
		}
		for _, v := range voices() {
			story := v.DescribeMoves(parseGame(record), 0, longNames)
			checkFits(t, story, 900)
			if !strings.HasSuffix(story.String(), ".") {
				t.Errorf("%s: the story is cut short: %s", record, story)
			}
		}
	}
}

func TestStoryStartsWhereAsked(t *testing.T) {
	g := parseGame("mangala a b c")
	for from, want := range map[int]int{-1: 3, 0: 3, 2: 1, 3: 0, 9: 0} {
		story := VoiceFor("en").DescribeMoves(g, from, sampleNames).String()
		if got := len(slices.Collect(strings.Lines(story))); got != want {
			t.Errorf("from %d: got %d lines, want %d:\n%s", from, got, want, story)
		}
	}
}

func TestGameWordingFits(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		checkFits(t, v.Blurb(rs), 120)
		checkFits(t, plain(v.PickerLabel(rs)), 33)
	})
}
