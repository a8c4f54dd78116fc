package engine_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"

	"mancalabot/engine"
)

// TestMain makes the properties repeatable. Explore with -rapid.seed and -rapid.checks.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "10", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// anyStart draws the usual start or some counters strewn over the board, which
// reaches big handfuls and bare endings that play from the start seldom does.
func anyStart(t *rapid.T, r engine.Ruleset) engine.Game {
	if rapid.Bool().Draw(t, "usual") {
		return engine.NewGame(r)
	}
	left := r.Counters() - 1
	take := func(most int) int {
		n := rapid.IntRange(0, min(most, left)).Draw(t, "counters")
		left -= n
		return n
	}
	most := rapid.SampledFrom([]int{1, 3, r.Counters()}).Draw(t, "most")
	counts := []uint8{1} // so that south has a move
	for len(counts) < 2*r.Start().Columns() {
		counts = append(counts, uint8(take(most)))
	}
	won := take(left)
	return parse(fmt.Sprint(r, r.Arrange(counts, won, left)))
}

func randomMove(g engine.Game, rng *rand.Rand) engine.Move {
	if g.Position().Phase() == engine.LotDue {
		return engine.Lot(engine.Side(rng.IntN(2)))
	}
	if rng.IntN(300) == 0 {
		return engine.Agree
	}
	moves := g.LegalMoves()
	return moves[rng.IntN(len(moves))]
}

// forAllGames holds a law to random games of every ruleset. Each is played to its
// end, so one that never ended would fail at the limit of a record.
func forAllGames(t *testing.T, law func(*rapid.T, engine.Game)) {
	t.Parallel()
	for _, r := range engine.Rulesets() {
		t.Run(r.String(), rapid.MakeCheck(func(t *rapid.T) {
			g := anyStart(t, r)
			rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			for g.Position().Phase() != engine.Over {
				g = must(g.Play(randomMove(g, rng)))
			}
			law(t, g)
		}))
	}
}

func TestCountersAreConserved(t *testing.T) {
	forAllGames(t, func(t *rapid.T, g engine.Game) {
		for _, p := range g.All() {
			if want := g.Ruleset().Counters(); tableOf(p).total() != want || p.OnBoard()+p.Won(engine.South)+p.Won(engine.North) != want {
				t.Fatalf("%v, with %d on the board, does not hold %d counters", p, p.OnBoard(), want)
			}
		}
	})
}

func TestEveryGameEndsWithAllCountersWon(t *testing.T) {
	forAllGames(t, func(t *rapid.T, g engine.Game) {
		r, p := g.Ruleset(), g.Position()
		if p.Won(engine.South)+p.Won(engine.North) != r.Counters() || r.Moves(p) != 0 {
			t.Fatalf("%v is not finished", p)
		}
		winner, won := p.Result().Winner()
		if lead := p.Won(winner) - p.Won(winner.Other()); lead < 0 || won != (lead > 0) {
			t.Fatalf("%v has the result %q", p, p.Result())
		}
		if r.HasRounds() && p.Won(winner) != r.Counters() {
			t.Fatalf("the match ended at %v", p)
		}
	})
}

func TestNotationRoundTrips(t *testing.T) {
	forAllGames(t, func(t *rapid.T, g engine.Game) {
		part := g.Rewind(rapid.IntRange(0, g.Len()).Draw(t, "moves"))
		for _, want := range []engine.Game{g, part} {
			if got, err := engine.ParseRecord(want.String()); got != want {
				t.Fatalf("%v was read as %v, %v", want, got, err)
			}
		}
		for _, p := range g.All() {
			if got, err := engine.ParseRecord(g.Ruleset().String() + " " + p.String()); got.Position() != p {
				t.Fatalf("%v was read as %v, %v", p, got.Position(), err)
			}
		}
	})
}

func TestATraceTellsWhatUntracedPlayDoes(t *testing.T) {
	forAllGames(t, func(t *rapid.T, g engine.Game) {
		traces, before := g.Traces(0), g.Rewind(0).Position()
		for m, p := range g.All() {
			if tr := traces[0]; tr.Move != m || tr.Before != before || tr.After != p {
				t.Fatalf("%v %v gives %v, but was traced as %+v", before, m, p, tr)
			}
			if err := checkTrace(traces[0]); err != nil {
				t.Fatal(err)
			}
			traces, before = traces[1:], p
		}
	})
}
