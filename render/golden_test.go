package render

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

var update = flag.Bool("update", false, "rewrite the golden files and docs/rules.md")

var sampleNames = Names{engine.South: verbatim("Aylin"), engine.North: verbatim("Bora")}

func checkGolden(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(readText(path), got); diff != "" {
		t.Errorf("%s differs (-want +got); if that is meant, run with -update:\n%s", path, diff)
	}
}

func readText(path string) string { return string(must(os.ReadFile(path))) }

func parseGame(record string) engine.Game { return must(engine.ParseRecord(record)) }

// markdown shows which spans are bold or a block.
func markdown(text chat.Text) string {
	var b strings.Builder
	for _, span := range text {
		switch span.Kind {
		case chat.Bold:
			b.WriteString("**" + span.Text + "**")
		case chat.Block:
			b.WriteString("```\n" + span.Text + "\n```")
		default:
			b.WriteString(span.Text)
		}
	}
	return strings.ReplaceAll(b.String(), "****", "")
}

// checkCases holds a file of cases. Each is a "# title" line, a "> record" line,
// and then what show makes of that game. To add one, write the first two and update.
func checkCases(t *testing.T, name string, show func(engine.Game) string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	var cases []string
	for _, m := range regexp.MustCompile(`(?m)^# .*\n> (.*)\n`).FindAllStringSubmatch(readText(path), -1) {
		cases = append(cases, m[0]+show(parseGame(m[1]))+"\n")
	}
	if len(cases) == 0 {
		t.Fatalf("%s has no cases", path)
	}
	checkGolden(t, path, strings.Join(cases, "\n"))
}

func TestGoldenBoards(t *testing.T) {
	checkCases(t, "boards.txt", func(g engine.Game) string {
		v, rs, p := VoiceFor("en"), g.Ruleset(), g.Position()
		var parts []chat.Text
		for _, style := range []Style{Text, Emoji, Words} {
			parts = append(parts, v.Board(style, rs, p, sampleNames))
		}
		buttons := ""
		for column := range p.Columns() {
			buttons += "[" + HoleLabel(rs, p, column) + "]"
		}
		return markdown(Join("\n\n", append(parts, v.prompt(rs, p), plain(buttons))...))
	})
}

func TestGoldenStories(t *testing.T) {
	checkCases(t, "stories.txt", func(g engine.Game) string { return markdown(VoiceFor("en").DescribeMoves(g, 0, sampleNames)) })
}

func TestGoldenRefusals(t *testing.T) {
	checkCases(t, "refusals.txt", func(g engine.Game) string {
		var lines []string
		seen := map[engine.Reason]bool{}
		for _, e := range refusals(g) {
			if !seen[e.Reason] {
				seen[e.Reason] = true
				lines = append(lines, VoiceFor("en").Illegal(g.Ruleset(), g.Position(), e).String())
			}
		}
		return strings.Join(lines, "\n")
	})
}

func TestGoldenGames(t *testing.T) {
	v := VoiceFor("en")
	var b strings.Builder
	for _, rs := range engine.Rulesets() {
		fmt.Fprintf(&b, "%s: %s. %s\n", rs, v.Title(rs), v.Blurb(rs))
	}
	for _, rs := range engine.Offered() {
		fmt.Fprintf(&b, "[%s]\n", v.PickerLabel(rs))
	}
	checkGolden(t, filepath.Join("testdata", "games.txt"), b.String())
}
