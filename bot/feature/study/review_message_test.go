package study

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
)

func matchOf(t *testing.T, record, south, north string) (m match.Match) {
	t.Helper()
	var err error
	if m.Game, err = engine.ParseRecord(record); err != nil {
		t.Fatal(err)
	}
	m.Seats[engine.South].Player.Name, m.Seats[engine.North].Player.Name = south, north
	return m
}

func TestAReviewSaysHowSureItIs(t *testing.T) {
	m := matchOf(t, "kalah 1,9,0,0,0,1/1,0,1,0,0,0/17:18/s a a c", "Aylin", "Bora")
	g := m.Game
	slip := func(grade search.Grade, swing search.Swing, reply search.Reply) search.Review {
		verdict := search.Verdict{Grade: grade, Better: search.Choice{Move: 1}, Cost: 4, Swing: swing}
		return search.Review{Slips: []search.Slip{{Before: g.Rewind(0), Verdict: verdict, Reply: reply}}}
	}
	for want, review := range map[string]search.Review{
		"which cost about 4 seeds. B was better.":                        slip(search.Worse, search.NoSwing, search.Reply{}),
		"which I estimate cost about 4 seeds. B was probably better.":    slip(search.ProbablyWorse, search.NoSwing, search.Reply{}),
		"Playing A probably changed the result.":                         slip(search.Worse, search.ProbableSwing, search.Reply{}),
		"changed the result: with best play, B wins and A loses.":        slip(search.Worse, search.WinToLoss, search.Reply{}),
		"B wins and A does not.":                                         slip(search.Worse, search.LostWin, search.Reply{}),
		"A loses and B does not.":                                        slip(search.Worse, search.NewLoss, search.Reply{}),
		"After A, Bora found the best reply: A, C (+12).":                slip(search.Worse, search.NoSwing, search.Reply{After: g, Played: true, Proven: true}),
		"Bora's best reply would have been A, C (+12).":                  slip(search.Worse, search.NoSwing, search.Reply{After: g, Proven: true}),
		"Bora found a good reply: A, C (+12).":                           slip(search.Worse, search.NoSwing, search.Reply{After: g, Played: true}),
		"Bora could have replied A, C (+12).":                            slip(search.Worse, search.NoSwing, search.Reply{After: g}),
		"found no mistake":                                               {Flawless: true},
		"I could not work out every move":                                {},
		"I left out 2 positions, because they could help you in game 7.": {Withheld: []int{0, 1}},
	} {
		text := findings{Review: review, game: m, protected: 7}.text(render.VoiceFor("en"), review.Slips, render.Text)
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestAReviewHasRoomForThreeUprightBoards(t *testing.T) {
	m := matchOf(t, "lamlameta+round k a a k a", "Aylin Karaosmanoğlu", "Bora Küçükyıldırım")
	verdict := search.Verdict{Grade: search.ProbablyWorse, Better: search.Choice{Move: 1}, Cost: 14, Swing: search.ProbableSwing}
	slip := search.Slip{Before: m.Game.Rewind(4), Verdict: verdict}
	for _, v := range render.Voices() {
		text := findings{game: m}.text(v, []search.Slip{slip, slip, slip}, render.Text).String()
		if strings.Count(text, " L ") != 3 || strings.Contains(text, "…") {
			t.Errorf("a board is cut:\n%s", text)
		}
	}
}

func TestAChartTellsNothingOfWithheldMoves(t *testing.T) {
	f := findings{game: matchOf(t, "mangala b a c c d f e g", "Aylin", "Bora")}
	f.Review = search.Review{Leads: []float64{0, 0, 3, 3, 3, 1, 1, 1}, Withheld: []int{3, 4, 7}}
	text := f.chartCaption(render.VoiceFor("en")).String()
	if pins := f.pins(); !slices.Equal(pins, []int{2, 6}) || strings.Contains(text, "Move 4") || strings.Contains(text, "At the end") {
		t.Errorf("pins %v over\n%s", pins, text)
	}
}

func TestAChartsCaptionTellsOfItsPins(t *testing.T) {
	m := matchOf(t, "mangala b a c c d f e g", "S", "N")
	g, leads := m.Game, []float64{0, 0, 3, -2, -2, -2, 1, 1, 4}
	for _, c := range []struct {
		slips []search.Slip
		pins  []int
		lines []string
	}{
		{[]search.Slip{{Before: g.Rewind(2)}}, []int{3}, []string{"Move 3: S +3, then N +2", "At the end: S +4"}},
		{[]search.Slip{{Before: g.Rewind(6)}, {Before: g.Rewind(2)}}, []int{3, 7}, []string{"Move 3: S +3, then N +2", "Move 7: S +1", "At the end: S +4"}},
		{nil, []int{3, 5, 7}, []string{"Move 3: S +3, then N +2", "Move 5: N +2", "Move 7: S +1", "At the end: S +4"}},
	} {
		f := findings{Review: search.Review{Leads: leads, Slips: c.slips}, game: m}
		lines := strings.Split(f.chartCaption(render.VoiceFor("en")).String(), "\n")[1:]
		if pins := f.pins(); !slices.Equal(pins, c.pins) || !slices.Equal(lines, c.lines) {
			t.Errorf("pins %v over %q, want %v over %q", pins, lines, c.pins, c.lines)
		}
	}
}
