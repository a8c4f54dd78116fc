//go:build !race

package puzzle

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
)

// guesses returns, by name, the moves that each way of guessing picks from. It shares no code with the lab's.
func guesses(g engine.Game) map[string][]engine.Move {
	legal, picks := g.LegalMoves(), map[string][]engine.Move{}
	for i, m := range legal {
		for _, name := range []string{"hole " + m.String(), fmt.Sprint("playable ", i+1, " from the left"), fmt.Sprint("playable ", len(legal)-i, " from the right")} {
			picks[name] = []engine.Move{m}
		}
	}
	for name, measure := range map[string]func(engine.Trace) int{
		"biggest capture": func(t engine.Trace) int { return t.Captured() },
		"biggest gain":    func(t engine.Trace) int { return t.After.Won(engine.South) },
		"smallest gain":   func(t engine.Trace) int { return -t.After.Won(engine.South) },
		"fullest hole":    func(t engine.Trace) int { return t.Before.Count(engine.Hole{Column: int(t.Move)}) },
	} {
		byWorth := map[int][]engine.Move{}
		for _, m := range legal {
			after, _ := g.Play(m)
			worth := measure(after.Traces(g.Len())[0])
			byWorth[worth] = append(byWorth[worth], m)
		}
		picks[name] = byWorth[slices.Max(slices.Collect(maps.Keys(byWorth)))]
	}
	return picks
}

// bestGuess returns the guess that is furthest above chance, in points, on the first moves of
// puzzles or on all that they ask for. Where a guess names no move, it does as well as chance.
func bestGuess(served []puzzle.Puzzle, firstOnly bool) (name string, points float64) {
	excess, asked := map[string]float64{}, 0.0
	for _, p := range served {
		for i := range p.Asked {
			g := p.Line.Rewind(i)
			if g.Position().Turn() != engine.South || len(g.LegalMoves()) == 1 || firstOnly && i > 0 {
				continue
			}
			asked++
			for guess, picks := range guesses(g) {
				if excess[guess] -= 1 / float64(len(g.LegalMoves())); slices.Contains(picks, p.Line.Move(i)) {
					excess[guess] += 1 / float64(len(picks))
				}
			}
		}
	}
	for guess, sum := range excess {
		if 100*sum/asked > points {
			name, points = guess, 100*sum/asked
		}
	}
	return name, points
}

func TestGuessingDoesNotPay(t *testing.T) {
	const mostPoints, sitting = 10, 200
	for _, game := range engine.Games() {
		retired := func(p puzzle.Puzzle) bool { return p.Retired }
		served := map[string][]puzzle.Puzzle{
			"all daily": slices.DeleteFunc(puzzle.Daily.All(game), retired), "all rated": slices.DeleteFunc(puzzle.Rated.All(game), retired),
		}
		// A solver meets only the puzzles near their own rating.
		for _, strength := range []int{0, 1000, 1200, 1400, 3000} {
			s, name := solverAt(solverRecord{}, game), fmt.Sprint("a solver of ", strength)
			for range sitting {
				p, err := s.next()
				if err != nil {
					t.Fatal(err)
				}
				s.finish(p, p.Rating <= strength)
				served[name] = append(served[name], p)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(served)) {
			for _, firstOnly := range []bool{true, false} {
				guess, points := bestGuess(served[name], firstOnly)
				if t.Logf("%v, %s, first moves only %t: %s, %.1f points", game, name, firstOnly, guess, points); points > mostPoints {
					t.Fail()
				}
			}
		}
	}
}
