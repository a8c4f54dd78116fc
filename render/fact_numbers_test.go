package render

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mancalabot/engine"
)

func checkSays(t *testing.T, rs engine.Ruleset, f Fact, format string, args ...any) {
	t.Helper()
	checkHolds(t, VoiceFor("en").sayOf(rs, f.in(rs).sentence), fmt.Sprintf(format, args...))
}

func capital(column int) string { return strings.ToUpper(engine.Move(column).String()) }

func TestTheLargestCapturesAreAsTold(t *testing.T) {
	for _, record := range []string{
		"mangala 3,2,2,2,0,0,0/1,0,0,0,0,0,0/30:30/s a",
		"mangala+even 3,3,3,3,0,0,0/1,0,0,0,0,0,0/28:29/s a",
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/2,2,2,2,2,2,2,2,2,2,2,2/12:11/s a",
		"oware 0,0,0,0,0,5/2,2,2,2,2,2/15:16/s f",
	} {
		most := lastMove(parseGame(record))
		checkSays(t, most.rules, "capture_most", "%d %s is the", most.Captured(), VoiceFor("en").Label(variantKey(most.rules, "word", "stones")))
		if ever(func(m *sown) bool { return m.Captured() > most.Captured() })(sampleOf(most.rules)) {
			t.Errorf("a move takes more than %s", record)
		}
	}
}

func TestLamlametasNumbersAreAsTold(t *testing.T) {
	start := parseGame("lamlameta")
	rs, openings := start.Ruleset(), start.LegalMoves()
	checkSays(t, rs, "has_opening", "%s and %s for 🔵", capital(int(openings[0])), capital(int(openings[1])))
	checkSays(t, rs, "opening_preferred", "which is %s", capital(int(openings[0])))
	checkSays(t, rs, "best_opening", "which is %s", capital(int(openings[0])))
	for _, move := range openings {
		m := lastMove(must(start.Play(move)))
		// The holes in sowing order, ending with the last one sown.
		holes, end := m.After.Counts(), m.last.Hole.Column+1
		if m.last.Hole.Side == engine.North {
			end = len(holes) - m.last.Hole.Column
		}
		n := slices.Concat(holes[end:], holes[:end])
		checkSays(t, rs, "opening_pattern", "%d, %d, %d again and again, and ends in %d, %d, %d", n[0], n[1], n[2], n[21], n[22], n[23])
		if !slices.Equal(n[:21], slices.Repeat(n[:3], 7)) {
			t.Errorf("the opening lays out %v", n)
		}
	}

	laps := len(narrator{Trace: lastMove(parseGame("lamlameta" + endlessRelay)).Trace}.steps(engine.Lift))
	checkSays(t, rs, "relay_limit", "lap %d,%03d stops", laps/1000, laps%1000)

	closedIn := func(p engine.Position, row engine.Side) (letters string) {
		for column := range p.Columns() {
			if p.Closed(engine.Hole{Side: row, Column: column}) {
				letters += capital(column)
			}
		}
		return letters
	}
	southLost, northLost := agreed(rs, 1, 5), agreed(rs, 5, 1)
	checkSays(t, rs, "closed_when", "%d to %d costs one", held(southLost, engine.South), held(southLost, engine.North))
	checkSays(t, rs, "closed_which", "from %s for 🔵, and from %s for 🔴", closedIn(southLost, engine.South), closedIn(northLost, engine.North))
	checkSays(t, rs, "spare", "beyond the %d that", inRow(southLost, engine.North))
}

func TestTheFirstExtraTurnIsAsTold(t *testing.T) {
	for _, rs := range engine.Rulesets() {
		start := engine.NewGame(rs)
		for _, move := range start.LegalMoves() {
			if !lastMove(must(start.Play(move))).keepsTurn() {
				continue
			}
			checkSays(t, rs, "extra_turn_first", "%s, the %s hole", capital(int(move)), []string{"farthest", "fifth", "fourth", "third"}[move])
			if best := VoiceFor("en").Label(Fact("best_opening").in(rs).sentence); strings.Contains(best, "extra turn") {
				checkSays(t, rs, "best_opening", "%s ends in your store", capital(int(move)))
			}
		}
	}
}

func TestRepetitionsAreAsTold(t *testing.T) {
	times := map[int]string{2: "second", 3: "third"}
	for _, rs := range engine.Rulesets() {
		limit := rs.RepetitionLimit()
		if rs.Name() == "oware" { // two seeds that can only circle
			moves := playFrom(setUp(rs, []int{0, 0, 0, 0, 0, 1}, []int{1}), engine.QuietLimit, rand.New(rand.NewPCG(1, 2)))
			limit = moves[len(moves)-1].stood
		}
		checkSays(t, rs, "repetition", "stands a %s time", times[limit])
		checkSays(t, rs, "stalemate", "stands a %s time", times[limit])
	}
}

// The book has only four-seed Kalah, and the other values take seconds or more to prove.
func TestKalahsValuesAreAsTold(t *testing.T) {
	start := parseGame("kalah")
	rs := start.Ruleset()
	book := readText(filepath.Join("..", "engine", "search", "solver", "kalah.txt"))
	// lead is the first player's. A line of the book has the mover's, the best moves and the record.
	lead := func(g engine.Game) int {
		n := must(strconv.Atoi(regexp.MustCompile(`(?m)^(\S+) \w+ ` + g.String() + `$`).FindStringSubmatch(book)[1]))
		if g.Position().Turn() == engine.North {
			return -n
		}
		return n
	}
	var args []any
	for _, letter := range "cfdeba" {
		value := lead(parseGame("kalah " + string(letter)))
		args = append(args, max(value, -value))
		if value > 0 != strings.ContainsRune("cf", letter) {
			t.Errorf("%c leads by %d", letter, value)
		}
	}
	checkSays(t, rs, "best_opening", "C is the best first move with four seeds a hole: it wins by %d and F by %d, while D loses by %d, E by %d, B by %d and A by %d", args...)
	checkSays(t, rs, "solved", "wins by %d", lead(start))
	checkSays(t, rs, "first_advantage", "by %d with", lead(start))
}

var (
	numberOrWord = regexp.MustCompile(`\d+|\pL+`)
	// figure is a number or a hole's letter. I is a word.
	figure = regexp.MustCompile(`^(\d+|[A-HJ-L])$`)
)

func TestTranslationsKeepTheNumbersAndLetters(t *testing.T) {
	// In Turkish these have a word for a number.
	inWords := []Key{
		"fact.relay_limit.lamlameta", "fact.advice.mangala",
		"fact.capture_most.mangala", "fact.capture_most.mangala_even", "fact.capture_most.oware",
	}
	figures := func(v Voice, key Key) []string {
		found := numberOrWord.FindAllString(v.sayOf(engine.Games()[0], key).String(), -1)
		found = slices.DeleteFunc(found, func(s string) bool { return !figure.MatchString(s) })
		slices.Sort(found)
		return slices.Compact(found)
	}
	for _, key := range keysUnder("fact", "reason", "trait", "word") {
		en, tr := figures(VoiceFor("en"), key), figures(VoiceFor("tr"), key)
		if slices.Equal(en, tr) == slices.Contains(inWords, key) {
			t.Errorf("%s has %v in English and %v in Turkish", key, en, tr)
		}
	}
}
