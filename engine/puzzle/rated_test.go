//go:build !race

package puzzle

import (
	"flag"
	"slices"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

var puzzleStep = flag.Int("puzzle-step", 25, "prove one rated puzzle in so many")

func ratedPuzzles(t testing.TB, game engine.Ruleset) (all []Rated) {
	for n := range ratedLines()[game.Name()] {
		p, ok := RatedOf(game, n+1)
		if !ok {
			t.Fatalf("%v: line %d cannot be read", game, n+1)
		}
		all = append(all, p)
	}
	return all
}

func TestEveryGameHasDifferentRatedPuzzlesFromEasyToHard(t *testing.T) {
	for _, game := range engine.Games() {
		boards := map[[engine.MaxHoles]uint8]bool{}
		var easy, hard, long int
		for _, p := range ratedPuzzles(t, game) {
			moves := p.Solution.Traces(0)
			if p.Solution.Ruleset().Base() != game || p.Rating < 500 || moves[0].Before.Turn() != engine.South || moves[len(moves)-1].Before.Turn() != engine.South {
				t.Errorf("%v: puzzle %d is malformed: %d %v", game, p.Number, p.Rating, p.Solution)
			}
			if boards[moves[0].Before.Counts()] {
				t.Errorf("%v: puzzle %d repeats a board", game, p.Number)
			}
			boards[moves[0].Before.Counts()] = true
			if p.Rating <= 1100 {
				easy++
			} else if p.Rating >= 1500 {
				hard++
			}
			if len(moves) > 1 {
				long++
			}
		}
		want := 1000
		if game.Name() == "lamlameta" || game.Name() == "oware" {
			want = 500
		}
		if len(boards) < want || min(easy, hard, long) < 25 {
			t.Errorf("%v has %d puzzles: %d easy, %d hard, %d of several moves", game, len(boards), easy, hard, long)
		}
	}
}

func TestRatedPuzzlesHaveOneSolutionAndWrongMovesAreRefuted(t *testing.T) {
	s := search.New(1)
	for _, game := range engine.Games() {
		for sample := range slices.Chunk(ratedPuzzles(t, game), *puzzleStep) {
			solution := sample[0].Solution
			for i, step := range solution.Traces(0) {
				if step.Before.Turn() == engine.South {
					checkOnlyWinner(t, s, solution.Rewind(i), step.Move)
				}
			}
		}
	}
}

func checkOnlyWinner(t *testing.T, s *search.Searcher, g engine.Game, answer engine.Move) {
	t.Helper()
	if winners, proven := Winners(t.Context(), s, g, search.Limits{Depth: 24, Nodes: 200_000}); !proven || winners != 1<<answer {
		t.Errorf("%v: the answer is %v, but the winners are %b (proven: %t)", g, answer, winners, proven)
	}
	for _, wrong := range g.LegalMoves() {
		if wrong == answer {
			continue
		}
		line := Refute(t.Context(), s, must(g.Play(wrong)))
		answered := slices.ContainsFunc(line.Traces(g.Len()), func(step engine.Trace) bool { return step.Before.Turn() == engine.North })
		if result := line.Position().Result(); result == engine.SouthWins || result == engine.Unfinished && !answered {
			t.Errorf("%v: %v is not refuted by %v", g, wrong, line)
		}
		if wins(line, engine.South, 4, false) {
			t.Errorf("minimax finds that south wins after %v", line)
		}
	}
}

// BenchmarkRefute refutes the first wrong move of each puzzle in turn.
func BenchmarkRefute(b *testing.B) {
	for _, game := range engine.Games() {
		b.Run(game.Name(), func(b *testing.B) {
			s, all := search.New(1), ratedPuzzles(b, game)
			for i := 0; b.Loop(); i++ {
				solution := all[i%len(all)].Solution
				wrong := slices.DeleteFunc(solution.Rewind(0).LegalMoves(), func(m engine.Move) bool { return m == solution.Traces(0)[0].Move })
				Refute(b.Context(), s, must(solution.Rewind(0).Play(wrong[0])))
			}
		})
	}
}
