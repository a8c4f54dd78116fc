package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

func solvable() []engine.Ruleset {
	return slices.DeleteFunc(engine.Rulesets(), func(r engine.Ruleset) bool { _, ok := GameOf(r); return !ok })
}

// randomGame returns the positions of a game that have a move.
func randomGame(rules engine.Ruleset, random *rand.Rand) (positions []engine.Position) {
	for p := rules.Start(); p.Phase() != engine.Over; {
		moves := slices.Collect(rules.Moves(p).All())
		positions, p = append(positions, p), rules.Play(p, moves[random.IntN(len(moves))], nil)
	}
	return positions
}

func TestTheRulesAreThoseOfTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range solvable() {
		game, _ := GameOf(rules)
		for range 200 {
			for _, p := range randomGame(rules, random) {
				for move := range rules.Moves(p).All() {
					want, mover := rules.Play(p, move, nil), p.Turn()
					next, won, again := game.play(boardOf(p), holeOf(int(move), mover))
					if next != boardOf(want) || won != want.Won(mover)-p.Won(mover) || again != (want.Phase() != engine.Over && want.Turn() == mover) {
						t.Fatalf("%v %v %v: got %x, won %d, again %v; want %v", rules, p, move, next, won, again, want)
					}
				}
			}
		}
	}
}

func TestNoTwoBoardsShareANumber(t *testing.T) {
	seen := map[uint64]board{}
	for total := range 7 {
		for own := range total + 1 {
			for _, a := range rowsOf(own) {
				for _, b := range rowsOf(total - own) {
					index, _ := board{a, b}.index()
					if other, taken := seen[index]; taken {
						t.Fatalf("%x and %x are both %d", board{a, b}, other, index)
					}
					seen[index] = board{a, b}
				}
			}
		}
	}
	if last, _ := (board{own: maxCounters}).index(); len(seen) != 18564 || last >= 1<<indexBits {
		t.Errorf("%d boards of up to 6 counters; the last of all is number %d", len(seen), last)
	}
}

// minimax returns the lead with which side ends the game, by the engine's rules.
type minimax map[engine.Position]int

func (known minimax) lead(rules engine.Ruleset, p engine.Position, side engine.Side) int {
	if p.Phase() == engine.Over {
		return p.Lead(side)
	}
	best, ok := known[p]
	if !ok {
		best = -maxCounters
		for move := range rules.Moves(p).All() {
			best = max(best, known.lead(rules, rules.Play(p, move, nil), p.Turn()))
		}
		known[p] = best
	}
	if p.Turn() != side {
		return -best
	}
	return best
}

func knowing(t testing.TB, game Game, counters int, tableBytes int64) *Knowledge {
	k := NewKnowledge(game, tableBytes)
	for k.Endings.Counters() < counters {
		if err := k.Endings.Extend(t.Context(), 2, func() {}); err != nil {
			t.Fatal(err)
		}
	}
	return k
}

func TestEveryEndingHasTheValueOfItsBestMove(t *testing.T) {
	const counters = 9 // enough for a lap, and for rows that fill several tiles
	for _, game := range []Game{Kalah, KalahEmpty, Modern} {
		e := knowing(t, game, counters, 0).Endings
		for own := 1; own < counters; own++ {
			for _, a := range rowsOf(own) {
				for _, b := range rowsOf(counters - own) {
					want := 0
					for holes := a.occupied(); holes != 0; holes &= holes - 1 {
						want = max(want, e.shareBy(board{a, b}, firstHole(holes)))
					}
					if got := e.share(board{a, b}.index()); got != want {
						t.Fatalf("game %d, board %x: share %d, want %d", game, board{a, b}, got, want)
					}
				}
			}
		}
	}
}

// A tiny table is overwritten all the time, and a solver that keeps being stopped must lose nothing by it.
func TestProofsAgreeWithMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, rules := range solvable() {
		game, _ := GameOf(rules)
		k, truth, tried := knowing(t, game, 3, 16<<10), minimax{}, 0
		for tried < 12 {
			positions := randomGame(rules, random)
			at := slices.IndexFunc(positions, func(p engine.Position) bool { return boardOf(p).total() <= 10 })
			if at < 0 {
				continue
			}
			tried++
			p := positions[at]
			s := k.New(rules, p, 1+tried%3)
			check := func(exact bool) {
				best := -maxCounters
				for _, m := range s.Moves() {
					want := truth.lead(rules, rules.Play(p, m.Move, nil), p.Turn())
					if best = max(best, m.Low); m.Low > want || m.High < want || exact && m.Low != m.High {
						t.Fatalf("%v %v: %+v, want %d", rules, p, m, want)
					}
				}
				if want := truth.lead(rules, p, p.Turn()); best != want {
					t.Fatalf("%v %v: value %d, want %d", rules, p, best, want)
				}
			}
			for stop := uint64(0); ; stop = 2*stop + 1 {
				if s.Continue = func(nodes uint64) bool { return nodes < stop }; s.ProveValue() {
					break
				}
			}
			check(false)
			if s.Continue = func(uint64) bool { return true }; !s.ProveMoves() {
				t.Fatal("stopped with nothing to stop it")
			}
			check(true)
		}
	}
}
