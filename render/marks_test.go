package render

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// gridReading is what a grid says of the last move. A hole is named as "south C", and a store as "south store".
type gridReading struct {
	From, End string
	Taken     map[string]int
}

func holeName(h engine.Hole) string { return h.Side.String() + " " + letter(h.Column) }

func (r *gridReading) note(mark, hole string) {
	if n, err := strconv.Atoi(mark); err == nil {
		r.Taken[hole] = -n
	}
	if strings.Contains(mark, "from") {
		r.From = hole
	}
	if strings.Contains(mark, "end") {
		r.End = hole
	}
}

var (
	uprightLine = regexp.MustCompile(`^ *([a-z/]{3,}|-\d+)? *\S+ +([A-L]) +[^ a-z]*x? *([a-z/]{3,}|-\d+)?$`)
	pointed     = regexp.MustCompile(`-\d+|[v^] [a-z/]+|[a-z/]+ [v^]`)
)

// readGrid reads the marks of a text board as a player would: by the letter that each lines up with.
func readGrid(block string, near engine.Side) gridReading {
	r, lines := gridReading{Taken: map[string]int{}}, strings.Split(block, "\n")
	letters := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "A") && strings.Contains(line, "B") })
	for i, line := range lines {
		if found := uprightLine.FindStringSubmatch(line); letters < 0 && found != nil {
			r.note(found[1], near.String()+" "+found[2])
			r.note(found[3], near.Other().String()+" "+found[2])
		}
		side := near
		if i < letters {
			side = near.Other()
		}
		for _, at := range pointed.FindAllStringIndex(line, -1) {
			mark, column := line[at[0]:at[1]], at[1]-1
			if mark[1] == ' ' {
				column = at[0]
			}
			if letters >= 0 {
				name := lines[letters][column : column+1]
				if name < "A" || name > "L" {
					name = "store"
				}
				r.note(mark, side.String()+" "+name)
			}
		}
	}
	return r
}

func TestTheGridShowsTheLastMove(t *testing.T) {
	for _, rs := range engine.Rulesets() {
		whole := randomGame(rs)
		for n, move := range whole.Traces(0) {
			want := gridReading{Taken: map[string]int{}}
			for _, step := range move.Steps {
				switch {
				case move.After.Phase() == engine.Opening: // the holes have been refilled
				case step.Kind == engine.Lift && want.From == "":
					want.From = holeName(step.Hole)
				case step.Kind == engine.Drop:
					want.End = holeName(step.Hole)
				case step.Kind == engine.Store:
					want.End = step.Side.String() + " store"
				case step.Kind == engine.Capture:
					want.Taken[holeName(step.Hole)] = step.Count
				}
			}
			for _, near := range topDown {
				block := gridOf(VoiceFor("en").boardOf(matchAt(whole.Rewind(n+1), 0, "Aylin", "Bora"), near).text())
				if diff := cmp.Diff(want, readGrid(block, near)); diff != "" {
					t.Fatalf("%v, from %v:\n%s\n%s", whole.Rewind(n+1), near, block, diff)
				}
			}
		}
	}
}

func TestGoldenMarks(t *testing.T) {
	checkCases(t, "marks.txt", func(g engine.Game) string {
		var parts []chat.Text
		for _, near := range [...]engine.Side{engine.South, engine.North} {
			b := VoiceFor("en").boardOf(matchAt(g, 0, "Aylin", "Bora"), near)
			parts = append(parts, b.text(), b.emoji())
		}
		return markdown(Join("\n\n", parts...))
	})
}
