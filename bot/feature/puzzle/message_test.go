package puzzle

import (
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
)

func TestEveryDailyPuzzlesIdeaAndFirstMovesFitADialog(t *testing.T) {
	for _, v := range render.Voices() {
		for _, game := range engine.Games() {
			for _, p := range puzzle.Daily.All(game) {
				shown := pageOf(v, p, headings[puzzle.Daily])
				text := shown.inDialog(render.Join("\n", v.Say("puzzle.right", render.Hole("Hole", 0)), shown.idea(p.Line)), "solver.solution", p.Line)
				if render.Length(text) > chat.MaxNotice || p.Line.Len() > 1 && !strings.Contains(text.String(), v.Label("puzzle.south")) {
					t.Errorf("%v, puzzle %d:\n%s", game, p.Number, text)
				}
			}
		}
	}
}

func TestEveryThemeHasWords(t *testing.T) {
	for _, theme := range puzzle.Themes() {
		if text := render.VoiceFor("en").Label(render.Key("idea."+theme), render.Word("Opponent", "North")); !strings.HasPrefix(text, "💡") {
			t.Errorf("%s is told as %q", theme, text)
		}
	}
}

func TestEachGoalIsToldAsItStands(t *testing.T) {
	const match = "lamlameta 1,0,0,0,0,0,0,0,0,0,0,1/1,0,0,0,0,0,0,0,0,0,0,1/22:22/s"
	for _, c := range []struct {
		record string
		goal   puzzle.Goal
		want   string
	}{
		{"kalah", puzzle.Win, "Win the game."},
		{"kalah", puzzle.Goal{}, "Get at least a draw."},
		{"kalah", puzzle.Goal{Lead: -4}, "Finish no more than 4 behind."},
		{match, puzzle.Goal{}, "Finish level or ahead. That is counted when this round ends."},
		{match, puzzle.Win, "Finish at least 1 ahead. That is counted"},
		{"kalah", puzzle.Goal{Lead: 3, Turns: 2}, "Win at least 3 seeds more than North does, counting your next 2 turns and North's replies."},
		{"kalah c", puzzle.Goal{Lead: 2, Turns: 2}, "Win at least 1 seed more than North does, counting your next 2 turns"},
		{"kalah a f", puzzle.Goal{Turns: 2}, "Win at least as many seeds as North does, counting this turn and North's reply."},
		{"kalah", puzzle.Goal{Lead: -2, Turns: 1}, "Let North win at most 2 seeds more than you, counting"},
	} {
		g, err := engine.ParseRecord(c.record)
		if err != nil {
			t.Fatal(err)
		}
		v := render.VoiceFor("en")
		if got := (page{Voice: v, goal: c.goal, game: g, names: v.Sides()}).task(g).String(); !strings.Contains(got, c.want) {
			t.Errorf("%s, %v: %q lacks %q", c.record, c.goal, got, c.want)
		}
	}
}
