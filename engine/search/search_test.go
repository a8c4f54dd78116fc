package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mancalabot/engine"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parse(record string) engine.Game { return must(engine.ParseRecord(record)) }

// scattered returns a position with so many counters on the board, in clumps or spread out.
func scattered(rules engine.Ruleset, counters int, random *rand.Rand) engine.Game {
	columns := rules.Start().Columns()
	for {
		holes, open := make([]uint8, 2*columns), random.Perm(2 * columns)[:2+random.IntN(2*columns-1)]
		for range counters {
			holes[open[random.IntN(len(open))]]++
		}
		slices.Reverse(holes[columns:]) // from columns to sowing order
		won := rules.Counters() - counters
		record := fmt.Sprint(rules, rules.Arrange(holes, won/2, won-won/2))
		g, err := engine.ParseRecord(strings.TrimSuffix(record, "s") + "sn"[random.IntN(2):][:1])
		if err == nil {
			return g
		}
	}
}

// drifted plays on without captures, until a stalemate is close or a capture is forced.
func drifted(g engine.Game, random *rand.Rand) engine.Game {
	for len(g.Quiet()) < engine.QuietLimit-4 {
		moves := slices.DeleteFunc(g.LegalMoves(), func(m engine.Move) bool { return len(must(g.Play(m)).Quiet()) == 1 })
		if len(moves) == 0 {
			break
		}
		g = must(g.Play(moves[random.IntN(len(moves))]))
	}
	return g
}

// bruteForce tries every move through [engine.Game], so it shares nothing with the
// search. It gives up on a line longer than depth.
func bruteForce(g engine.Game, depth int) (southLead int, ok bool) {
	if p := g.Position(); p.Phase() != engine.Playing || depth == 0 {
		return p.Lead(engine.South), p.Phase() != engine.Playing
	}
	sign, best := 1-2*int(g.Position().Turn()), math.MinInt
	for _, m := range g.LegalMoves() {
		lead, ok := bruteForce(must(g.Play(m)), depth-1)
		if !ok {
			return 0, false
		}
		best = max(best, sign*lead)
	}
	return sign * best, true
}

// minimax is brute force that remembers positions, which is sound only while none
// recurs in a line. It gives up if one does.
type minimax struct {
	rules engine.Ruleset
	known map[engine.Position]int
}

const visiting = math.MaxInt

func (m minimax) southLead(p engine.Position) (int, bool) {
	if p.Phase() != engine.Playing {
		return p.Lead(engine.South), true
	}
	if lead, ok := m.known[p]; ok {
		return lead, lead != visiting
	}
	m.known[p] = visiting
	sign, best := 1-2*int(p.Turn()), math.MinInt
	for move := range m.rules.Moves(p).All() {
		lead, ok := m.southLead(m.rules.Play(p, move, nil))
		if !ok {
			return 0, false
		}
		best = max(best, sign*lead)
	}
	m.known[p] = sign * best
	return sign * best, true
}

// checkExact holds a result's score, and its move, to an oracle. It reports whether the oracle knew.
func checkExact(t *testing.T, g engine.Game, r Result, oracle func(engine.Game) (int, bool)) bool {
	t.Helper()
	want, ok := oracle(g)
	if !ok {
		return false
	}
	after, _ := oracle(must(g.Play(r.Move)))
	if sign := float64(1 - 2*int(g.Position().Turn())); !r.Exact || sign*r.Score != float64(want) || after != want {
		t.Errorf("%v: got %+v, whose move leads to %d for south; want exactly %d", g, r, after, want)
	}
	return true
}

// The game's own moves bring the stalemate into reach, or the search could not see it.
func TestAStalemateIsSeenFromTheMovesBefore(t *testing.T) {
	const circle = "lamlameta 2,2,2,2,2,2,0,0,0,1,0,0/x,x,x,x,x,x,0,0,1,0,0,0/28:6/n i j h k g l l g k h j i i j h k g l l g k h j"
	g := parse(circle)
	if after := must(g.Play(g.LegalMoves()[0])); after.Position().Phase() != engine.LotDue {
		t.Fatalf("the next move leads to %v, and not to a lot", after.Position())
	}
	r := must(New(1).Best(t.Context(), g, Limits{Depth: 1}))
	if !checkExact(t, g, r, func(g engine.Game) (int, bool) { return bruteForce(g, 1) }) {
		t.Error("brute force did not finish")
	}
	fresh := parse("lamlameta " + g.Position().String())
	if r := must(New(1).Best(t.Context(), fresh, Limits{Depth: 1})); r.Exact {
		t.Errorf("without those moves, one move proved %+v", r)
	}
}

func TestTheScoreIsThatOfTheRoundWhenANewOneBegins(t *testing.T) {
	// Either move leaves north with nothing to sow, and the round ends 30 to 18.
	g := parse("lamlameta 1,0,0,1,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/28:18/s")
	if r := must(New(1).Best(t.Context(), g, Limits{Depth: 3})); r.Score != 12 || !r.Exact {
		t.Errorf("got %+v, want exactly 12", r)
	}
}

func TestThereIsNoMoveAtALotOrAfterTheEnd(t *testing.T) {
	for _, record := range []string{"mangala =", "lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,1,0,0,0,0,0,0/22:24/n ="} {
		if _, err := New(1).Best(t.Context(), parse(record), Limits{}); !errors.Is(err, ErrNoMove) {
			t.Errorf("%s: got %v", record, err)
		}
	}
}

func TestANodeBudgetRepeatsWhateverCameBefore(t *testing.T) {
	const budget = 20_000
	used := New(1)
	for _, rules := range engine.Games() {
		g := engine.NewGame(rules)
		first := must(New(1).Best(t.Context(), g, Limits{Nodes: budget}))
		// Enough searches for the table's count of them to wrap round.
		for range 255 {
			must(used.Best(t.Context(), g, Limits{Depth: 2}))
		}
		if again := must(used.Best(t.Context(), g, Limits{Nodes: budget})); again != first || first.Exact {
			t.Errorf("%v: got %+v, and then %+v", rules, first, again)
		}
		if first.Nodes < budget || first.Nodes > budget+500 {
			t.Errorf("%v: a budget of %d took %d nodes", rules, budget, first.Nodes)
		}
	}
}

func TestACancelledSearchStopsWithALegalMove(t *testing.T) {
	for _, calls := range []int{0, 10} {
		ctx, cancel := context.WithCancel(t.Context())
		s, g, left := New(1), parse("lamlameta k"), calls
		s.Yield = func() {
			if left--; left < 0 {
				cancel()
			}
		}
		r := must(s.Best(ctx, g, Limits{}))
		if _, err := g.Play(r.Move); err != nil || r.Depth < 1 || r.Nodes > uint64(calls+1)*1100 {
			t.Errorf("cancelled at check %d: got %+v (%v)", calls, r, err)
		}
		cancel()
	}
}

func TestRankAgreesWithBruteForce(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(5, 6)), parse("mangala").Ruleset()
	for range 10 {
		g := scattered(rules, 7, random)
		ranked, oracle := must(New(1).Rank(t.Context(), g, Limits{})), minimax{rules, map[engine.Position]int{}}
		for i, c := range ranked {
			want, _ := oracle.southLead(rules.Play(g.Position(), c.Move, nil))
			if g.Position().Turn() == engine.North {
				want = -want
			}
			if !c.Exact || c.Score != float64(want) || i > 0 && c.Score > ranked[i-1].Score {
				t.Errorf("%v: got %+v; want %d for %v, in order", g, ranked, want, c.Move)
			}
		}
	}
}

func TestDepthFourteenTakesUnderAMillionNodes(t *testing.T) {
	if r := must(New(16).Best(t.Context(), parse("mangala"), Limits{Depth: 14})); r.Depth != 14 || r.Nodes > 1_000_000 {
		t.Errorf("got %+v", r)
	}
}

func TestTheFirstRepetitionIsSeenUnderCycle(t *testing.T) {
	const circle = " 0,0,0,0,0,1/1,0,0,0,0,0/24:22/s f a a f b e c d d c e"
	for rules, want := range map[string]bool{"oware+cycle": true, "oware": false} {
		if r := must(New(1).Best(t.Context(), parse(rules+circle), Limits{Depth: 1})); r.Exact != want || want && r.Score != -2 {
			t.Errorf("%s: got %+v; want exactly -2 only under cycle", rules, r)
		}
	}
}

// Under cycle any earlier quiet position can end the game, so a proof from another line is no guide.
func TestAStoredProofIsDoubtedAfterAQuietMoveUnderCycle(t *testing.T) {
	for record, want := range map[string]bool{"oware+cycle": true, "oware+cycle a": false, "oware a": true} {
		s := New(1)
		if err := s.begin(t.Context(), parse(record)); err != nil {
			t.Fatal(err)
		}
		proven := newEntry(1, 0, unit, -infinity, infinity, 1, 3)
		if _, _, trusted := proven.cutoff(2, -infinity, infinity, s.start); trusted != want {
			t.Errorf("%s: trusted is %v, want %v", record, trusted, want)
		}
	}
}
