package study

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/bot/core/computer"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/search"
)

func TestAPostedAnswerFitsAButtonAndReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range engine.Rulesets() {
		for g := engine.NewGame(rules); g.Position().Phase() != engine.Over && g.Len() < 300; {
			move := engine.LotSouth
			if computer.AwaitsSowing(g) {
				moves := slices.Collect(rules.Moves(g.Position()).All())
				move = moves[random.IntN(len(moves))]
				want := postedAnswer{g.SouthToMove(), move, search.Grade(g.Len() % len(gradeLetters)), 2 * rules.Counters()}
				data := press.Button("", verbPosted, want.String()).Data
				if got, ok := parsePostedAnswer(want.String()); !ok || got != want || len(data) > 64 {
					t.Fatalf("%v: %q reads as %v, %t", g, data, got, ok)
				}
			}
			g, _ = g.Play(move)
		}
	}
}

func TestAMalformedPostedAnswerIsRefused(t *testing.T) {
	for _, arg := range []string{"", "kalah:00:b0:f", "kalah:001021100201D:b0:f", "kalah:001021100201DE:b0:f", "chess:001021100201DD:b0:f", "kalah:001021100201DD:x0:f"} {
		if got, ok := parsePostedAnswer(arg); ok {
			t.Errorf("%q reads as %v", arg, got)
		}
	}
}
