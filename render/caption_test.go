package render

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

// A lesson that outgrew its caption would turn into text, which costs Telegram a new message.
func TestEveryStepOfALessonFitsACaption(t *testing.T) {
	learner := verbatim(strings.Repeat("w", maxQuoted))
	for _, v := range Voices() {
		for _, game := range engine.Games() {
			for _, l := range Lessons(game) {
				name, rules := Word("Game", game.Name()), Word("Rules", game.Name()+" round")
				for move := range game.Moves(l.Game.Position()).All() {
					after := must(l.Game.Play(move))
					text := Join("\n\n", v.LessonTask(l, Counts, learner), v.LessonMissed(l, after, learner), v.Say("learn.how", name, Number("Number", l.Number)))
					if l.SolvedBy(move) {
						text = Join("\n\n", v.LessonSolved(l, after, Counts, learner), v.Say("learn.finished", Word("Command", "/challenge"), rules))
					}
					if !FitsCaption(text) {
						t.Errorf("%v, %v %d, %v: %d units, over %d", v.Language(), game, l.Number, move, length(text), chat.MaxCaption)
					}
				}
			}
		}
	}
}

func TestAChartsCaptionTellsOfItsPins(t *testing.T) {
	g := must(engine.ParseRecord("mangala b a c c d f e g"))
	v, leads := In(chat.Fallback), []float64{0, 0, 3, -2, -2, -2, 1, 1, 4}
	for _, c := range []struct {
		slips []search.Slip
		pins  []int
		lines []string
	}{
		{[]search.Slip{{Before: g.Rewind(2)}}, []int{3}, []string{"Move 3: S +3, then N +2", "At the end: S +4"}},
		{[]search.Slip{{Before: g.Rewind(6)}, {Before: g.Rewind(2)}}, []int{3, 7}, []string{"Move 3: S +3, then N +2", "Move 7: S +1", "At the end: S +4"}},
		{nil, []int{3, 5, 7}, []string{"Move 3: S +3, then N +2", "Move 5: N +2", "Move 7: S +1", "At the end: S +4"}},
	} {
		m := match.Match{Game: g}
		m.Seats[engine.South].Player.Name, m.Seats[engine.North].Player.Name = "S", "N"
		review := search.Review{Leads: leads, Slips: c.slips}
		lines := strings.Split(v.Leads(m, review).String(), "\n")[1:]
		if pins := Pins(review); !slices.Equal(pins, c.pins) || !slices.Equal(lines, c.lines) {
			t.Errorf("pins %v over %q, want %v over %q", pins, lines, c.pins, c.lines)
		}
	}
}
