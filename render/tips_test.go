package render

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

func TestTipsTellOnceEachRuleThatWhyCites(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		whole := randomGame(rs)
		var told, cited []string
		for n := range whole.Len() {
			g := whole.Rewind(n + 1)
			s := v.storyOf(g, n, sampleNames)
			told = append(told, newTopics(g, s)...)
			w := explainer{narrator: s.turns[0][0]}
			w.explain(engine.QuietLimit)
			cited = append(cited, w.cited...)
		}
		for _, topic := range cited {
			// The first move's tip and the goal tell these two.
			if topic != "sowing" && topic != "no_capture" && !slices.Contains(told, topic) {
				t.Errorf("no tip tells %s", topic)
			}
		}
		if slices.Sort(told); len(slices.Compact(slices.Clone(told))) != len(told) {
			t.Errorf("a rule is told twice: %v", told)
		}
	})
}

func TestTipsNeverCrowdOutTheTurn(t *testing.T) {
	south, north := strings.Repeat("🎲", 30), strings.Repeat("Ş", 30)
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		whole := randomGame(rs)
		for n := range min(whole.Len(), 12) {
			m := matchAt(whole.Rewind(n), 0, south, north)
			for limit, draw := range map[int]func(View) chat.Text{
				chat.MaxText:    func(view View) chat.Text { return v.Match(m, view) },
				chat.MaxCaption: func(view View) chat.Text { return v.Caption(m, view) },
			} {
				bare, text := draw(View{}).String(), draw(View{Tips: true})
				checkFits(t, text, limit+1)
				if !strings.HasSuffix(text.String(), bare[strings.LastIndex(bare, "\n"):]) {
					t.Errorf("the last line is lost from:\n%s", text)
				}
			}
		}
	})
}

func TestAPreviewFitsADialog(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		whole := randomGame(rs)
		for n, move := range whole.Traces(0) {
			if _, sown := move.Move.Column(); sown {
				checkFits(t, Join("\n\n", v.BriefPreview(whole.Rewind(n), move.Move), v.Say("preview.pressed", Hole("Hole", move.Move))), chat.MaxNotice)
			}
		}
	})
}

func TestAPreviewTellsWhatTheMoveDoes(t *testing.T) {
	for record, want := range map[string]string{
		"kalah c":     "Hole C would end in your store. You would move again.",
		"kalah f":     "Hole F would end in your opponent's D, making 5. You would put 1 in your store.",
		"lamlameta k": "Hole K would run for 9 laps, and end in your opponent's L. You would take nothing.",
		"kalah 1,0,0,0,0,1/0,3,0,0,0,0/20:23/s a":                             "Hole A would end in your B. The game would end: you 25, your opponent 23.",
		"mangala 1,0,0,0,0,0,1/1,0,0,0,0,0,0/33:34/s a":                       "Hole A would end in your B. You would take 1.",
		"lamlameta 1,1,0,0,0,0,0,2,0,0,1,1/0,0,0,0,0,0,0,0,0,0,0,0/24:18/s b": "Hole B would end in your C. The round would end: you 30, your opponent 18.",
	} {
		g := parseGame(record)
		if got := VoiceFor("en").BriefPreview(g.Rewind(0), g.Traces(0)[0].Move).String(); got != want {
			t.Errorf("%s: got %q, want %q", record, got, want)
		}
	}
}
