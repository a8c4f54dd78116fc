package puzzle

import (
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEachThemeIsFoundInItsLine(t *testing.T) {
	lines := map[Theme]string{
		Run:        "kalah 1,0,0,3,0,1/3,0,1,0,1,1/21:16/s f d f e",
		Sacrifice:  "mangala 0,0,1,2,0,4,0/1,1,2,0,0,6,0/32:21/s f f c",
		Guard:      "kalah 0,2,0,1,1,2/0,0,0,0,0,1/18:23/s e f d",
		SafePairs:  "lamlameta+round 1,0,0,0,0,0,0,0,2,1,2,1/1,0,0,0,0,0,0,0,0,0,0,0/19:21/s a a a",
		Patience:   "mangala 0,2,0,0,2,2,0/2,0,3,0,0,0,0/30:29/s b c e",
		Relay:      "lamlameta+round 1,1,4,0,0,0,1,0,1,0,0,1/0,4,4,2,1,1,2,0,1,0,0,2/0:22/s a b",
		Around:     "oware 0,0,0,2,2,15/0,2,1,1,0,0/8:17/s f b",
		ExtraMove:  "mangala-modern 1,1,0,1,1,1/1,0,1,0,0,0/22:19/s f b",
		Double:     "mangala 2,0,2,2,0,0,0/1,1,0,0,0,0,0/30:32/s a a d",
		Facing:     "mangala-modern 1,1,0,0,2,0/0,2,1,0,0,1/22:18/s b b e",
		Trap:       "kalah 2,0,2,0,0,5/0,0,0,1,0,0/16:22/s c d a",
		Starve:     "kalah 0,1,3,0,0,3/0,0,0,0,1,0/20:20/s c e",
		EmptyFirst: "mangala-modern 0,0,0,1,1,1/1,2,3,1,1,1/16:20/s e a e d f f f",
		NoTheme:    "mangala a b",
	}
	for _, want := range append(Themes(), NoTheme) {
		if got := ThemeOf(must(engine.ParseRecord(lines[want]))); got != want {
			t.Errorf("%s has the theme %q, want %q", lines[want], got, want)
		}
	}
}

func TestAMoveIsNoGuardIfAnExtraMoveLeadsToACapture(t *testing.T) {
	if line := must(engine.ParseRecord("kalah 3,1,0,1,0,0/1,1,0,0,0,2/21:18/s d a b e")); ThemeOf(line) == Guard {
		t.Errorf("%v leaves North a capture", line)
	}
}

func TestAPassIsATurn(t *testing.T) {
	// North has nothing to sow, so South's one turn is one move.
	g := must(engine.ParseRecord("mangala 1,0,1,0,1,0,0/0,0,0,0,0,0,0/34:33/s"))
	if goal, _, _, _ := BestWithin(g, 1); goal != (Goal{2, 1}) {
		t.Errorf("the best in one turn is %v", goal)
	}
}

func TestASlipBecomesAPuzzleOnlyWithAProof(t *testing.T) {
	for _, c := range []struct {
		name, record string
		want         Goal
		answers      engine.MoveSet
	}{
		{"a win thrown away", "mangala 0,2,0,0,2,2,0/2,0,3,0,0,0,0/30:29/s e", Win, 1 << 1},
		{"by north", "mangala 0,0,0,0,3,0,2/0,2,2,0,0,2,0/29:30/n c", Win, 1 << 5},
		{"a capture missed on a full board", "mangala 2,18,2,2,6,1,1/2,2,1,6,0,4,2/8:13/s e", Goal{-2, 1}, 1 << 1},
		{"nothing within reach", "mangala d", Goal{}, 0},
	} {
		g := must(engine.ParseRecord(c.record))
		slip := search.Slip{Before: g.Rewind(0), Played: g.Traces(0)[0].Move}
		slip.Moves = must(search.New(1).Rank(t.Context(), slip.Before, search.Limits{Nodes: 50_000}))
		slip.Verdict = search.Judge(slip.Moves, slip.Played)
		if goal, answers, ok := OfSlip(slip); goal != c.want || answers != c.answers || ok != (c.answers != 0) {
			t.Errorf("%s: goal %v, answers %b, %t", c.name, goal, answers, ok)
		}
	}
}
