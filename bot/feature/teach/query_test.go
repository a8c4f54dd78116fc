package teach

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

var (
	questionsFile = flag.String("questions", "", "score this `file` of lines game<TAB>labels<TAB>question")
	showMisses    = flag.Bool("misses", false, "list the misses in -questions; tuning to them spoils the file as a measure")
)

// offTopic labels a question that must get no answer.
const offTopic = "none"

// score counts how the questions of a file were read.
type score struct {
	right, unsure, wrong int
	misses               []string
}

// scoreFile asks each question as "/rules GAME QUESTION". Only a sure answer with one of the
// labels is right, or for the label none, no answer.
func scoreFile(t *testing.T, path string) (s score) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rules, labels, text := parseLabelled(t, line)
		q := parseRulesCommand(typed.ParseLine("/rules " + rules.String() + " " + text).Args)
		got := offTopic
		if q.Sure {
			got = string(q.Topics[0])
			if !render.HasTopic(q.rules, q.Topics[0]) {
				t.Errorf("%s: %s has no topic %s", line, q.rules, got)
			}
		}
		switch {
		case slices.Contains(labels, got):
			s.right++
			continue
		case q.Sure:
			s.wrong++
		default:
			s.unsure++
		}
		s.misses = append(s.misses, line+"\t=> "+got)
	}
	if s.right+len(s.misses) == 0 {
		t.Fatalf("%s has no questions", path)
	}
	return s
}

func parseLabelled(t *testing.T, line string) (rules engine.Ruleset, labels []string, text string) {
	t.Helper()
	fields := strings.Split(line, "\t")
	if len(fields) != 3 {
		t.Fatalf("%q is not a game, labels and a question, with tabs between", line)
	}
	rules, err := engine.ParseRuleset(fields[0])
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	labels = strings.Fields(strings.ReplaceAll(fields[1], ",", " "))
	for _, label := range labels {
		if label != offTopic && !slices.Contains(render.Topics(), render.Topic(label)) {
			t.Fatalf("%q: no topic is called %q", line, label)
		}
	}
	return rules, labels, fields[2]
}

func TestQuestionsAreAnsweredFromTheirGame(t *testing.T) {
	for _, miss := range scoreFile(t, "testdata/questions.tsv").misses {
		t.Error(miss)
	}
}

func TestScoreQuestions(t *testing.T) {
	if *questionsFile == "" {
		t.Skip("needs -questions FILE")
	}
	s := scoreFile(t, *questionsFile)
	all := s.right + len(s.misses)
	t.Logf("%d of %d right (%.1f%%), %d unsure, %d wrong", s.right, all, 100*float64(s.right)/float64(all), s.unsure, s.wrong)
	if *showMisses {
		t.Log("\n" + strings.Join(s.misses, "\n"))
	}
}
