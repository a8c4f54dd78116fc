package render

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/engine/search"
)

func TestAReviewSaysHowSureItIs(t *testing.T) {
	g := parseGame(t, "kalah 1,9,0,0,0,1/1,0,1,0,0,0/17:18/s a a c")
	slip := func(grade search.Grade, swing search.Swing, reply search.Reply) search.Review {
		verdict := search.Verdict{Grade: grade, Better: search.Choice{Move: 1}, Cost: 4, Swing: swing}
		return search.Review{Slips: []search.Slip{{Before: g.Rewind(0), Verdict: verdict, Reply: reply}}}
	}
	for want, review := range map[string]search.Review{
		"which cost about 4 counters. B was better.":                     slip(search.Worse, search.NoSwing, search.Reply{}),
		"which I estimate cost about 4 counters. B was probably better.": slip(search.ProbablyWorse, search.NoSwing, search.Reply{}),
		"Playing A probably changed the result.":                         slip(search.Worse, search.ProbableSwing, search.Reply{}),
		"changed the result: with best play, B wins and A loses.":        slip(search.Worse, search.WinToLoss, search.Reply{}),
		"B wins and A does not.":                                         slip(search.Worse, search.LostWin, search.Reply{}),
		"A loses and B does not.":                                        slip(search.Worse, search.NewLoss, search.Reply{}),
		"After A, Bora found the best reply: A, C (+12).":                slip(search.Worse, search.NoSwing, search.Reply{After: g, Played: true, Proven: true}),
		"Bora's best reply would have been A, C (+12).":                  slip(search.Worse, search.NoSwing, search.Reply{After: g, Proven: true}),
		"Bora found a good reply: A, C (+12).":                           slip(search.Worse, search.NoSwing, search.Reply{After: g, Played: true}),
		"Bora could have replied A, C (+12).":                            slip(search.Worse, search.NoSwing, search.Reply{After: g}),
		"none gave anything away":                                        {Flawless: true},
		"I could not work out every move":                                {},
		"I left out 2 positions, because they could help you in game 7.": {Withheld: []int{0, 1}},
	} {
		checkHolds(t, In("en").Slips(matchAt(g, 0, "Aylin", "Bora"), review, 7, Text), want)
	}
}

func TestAChartTellsNothingOfWithheldMoves(t *testing.T) {
	g := parseGame(t, "mangala b a c c d f e g")
	review := search.Review{Leads: []float64{0, 0, 3, 3, 3, 1, 1, 1}, Withheld: []int{3, 4, 7}}
	text := In("en").Leads(matchAt(g, 0, "Aylin", "Bora"), review).String()
	if pins := Pins(review); !slices.Equal(pins, []int{2, 6}) || strings.Contains(text, "Move 4") || strings.Contains(text, "At the end") {
		t.Errorf("pins %v over\n%s", pins, text)
	}
}
