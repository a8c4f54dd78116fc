//go:build !race

package puzzle

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

var puzzleStep = flag.Int("puzzle-step", 25, "prove one puzzle in so many")

func TestEveryLineIsWellFormedAndEveryServedPuzzleTeaches(t *testing.T) {
	for _, game := range engine.Games() {
		// A daily puzzle would give away the answer to a rated one with the same board.
		boards := map[[engine.MaxHoles]uint8]bool{}
		for _, list := range []List{Daily, Rated} {
			least, themes, middles, served := map[List]int{Daily: 250, Rated: 500}[list], map[Theme]int{}, 0, 0
			var text strings.Builder
			for _, p := range list.All(game) {
				fmt.Fprintln(&text, p)
				start := p.Start().Position()
				if p.Line.Ruleset().Base() != game || start.Turn() != engine.South || p.Line.Rewind(p.Asked-1).Position().Turn() != engine.South ||
					p.Asked < 1 || p.Asked > p.Line.Len() || list == Rated && p.Rating < 500 || list == Daily && p.Asked != 1 || list == Rated && boards[start.Counts()] {
					t.Errorf("%s: line %d is malformed, or repeats a board", list.File(game), p.Number)
				}
				if boards[start.Counts()] = true; p.Retired {
					continue
				}
				if themes[ThemeOf(p.Line)]++; !p.Goal.Reached(p.Line) {
					t.Errorf("%s: line %d stops short of its goal", list.File(game), p.Number)
				}
				if served++; p.Goal.Turns > 0 {
					middles++
				}
			}
			if text.String() != string(must(files.ReadFile(list.File(game)))) {
				t.Errorf("%s does not read back as it is written", list.File(game))
			}
			if served < least || middles < served/3 || themes[NoTheme] > 0 || len(themes) < 6 {
				t.Errorf("%s serves %d puzzles, %d of them middle games, with the themes %v", list.File(game), served, middles, themes)
			}
		}
	}
}

// Buttons in chats, and players' progress, name these by their numbers and by places in their solutions.
func TestReleasedPuzzlesKeepTheirNumbersAndSolutions(t *testing.T) {
	sum := sha256.New()
	for i, game := range engine.Games()[:5] {
		for _, p := range slices.Concat(Daily.All(game)[:[]int{366, 183, 366, 366, 122}[i]], Rated.All(game)[:[]int{1000, 500, 1000, 1000, 500}[i]]) {
			fmt.Fprintln(sum, p.Line.Rewind(p.Asked))
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "742ce19a061ee145" {
		t.Errorf("their checksum is %s", got)
	}
}

func TestTheDaysGoThroughEveryServedPuzzleOnce(t *testing.T) {
	game := engine.Games()[0]
	served, seen := slices.DeleteFunc(Daily.All(game), func(p Puzzle) bool { return p.Retired }), map[int]bool{}
	for day := range served {
		p, ok := OfDay(game, 20_000+day)
		if !ok || p.Retired || seen[p.Number] {
			t.Fatalf("day %d has puzzle %d", day, p.Number)
		}
		seen[p.Number] = true
	}
}

// reaches is plain minimax on one question: whether south is sure of a lead after so many turns.
func reaches(g engine.Game, lead, turns int) bool {
	p := g.Position()
	if turns <= 0 || p.Phase() == engine.Over {
		return p.WonLead(engine.South) >= lead
	}
	own := p.Turn() == engine.South
	return slices.ContainsFunc(g.LegalMoves(), func(m engine.Move) bool { return reachesBy(g, m, lead, turns) == own }) == own
}

func reachesBy(g engine.Game, m engine.Move, lead, turns int) bool {
	next := must(g.Play(m))
	return reaches(next, lead, turns-turnsIn(next.Traces(g.Len())[0]))
}

// turnsIn goes by the trace, and not by whose move it is next.
func turnsIn(t engine.Trace) int { return 1 - t.Count(engine.Again) + t.Count(engine.Pass) }

// wins is plain minimax on whether south wins by force within depth moves, or,
// with hoping set, whether it might yet. It stops where more than half is won.
func wins(g engine.Game, depth int, hoping bool) bool {
	p, half := g.Position(), g.Ruleset().Counters()/2
	switch {
	case p.Phase() == engine.Over || p.Won(engine.South) > half || p.Won(engine.North) >= half:
		return p.Won(engine.South) > half
	case depth == 0:
		return hoping
	}
	own := p.Turn() == engine.South
	return slices.ContainsFunc(g.LegalMoves(), func(m engine.Move) bool { return wins(must(g.Play(m)), depth-1, hoping) == own }) == own
}

func TestPuzzlesHaveOneSolutionAndWrongMovesAreRefuted(t *testing.T) {
	s := search.New(1)
	for _, game := range engine.Games() {
		for sample := range slices.Chunk(slices.Concat(Daily.All(game), Rated.All(game)), *puzzleStep) {
			p, turns := sample[0], 2*sample[0].Goal.Turns
			for i, step := range p.Line.Traces(0) {
				switch g := p.Line.Rewind(i); {
				case step.Before.Turn() == engine.North:
				case p.Goal.Turns > 0:
					checkMiddleGame(t, s, p, g, turns)
				case i < p.Asked:
					checkEnding(t, s, g, step.Move)
				}
				turns -= turnsIn(step)
			}
		}
	}
}

func checkMiddleGame(t *testing.T, s *search.Searcher, p Puzzle, g engine.Game, turns int) {
	t.Helper()
	for _, m := range g.LegalMoves() {
		right := m == p.Line.Move(g.Len())
		if (right || g.Len() < p.Asked) && reachesBy(g, m, p.Goal.Lead, turns) != right {
			t.Errorf("%v: minimax disagrees about %v after %d moves", p, m, g.Len())
		}
		if !right && g.Len() < p.Asked {
			if line := p.Goal.Refute(t.Context(), s, must(g.Play(m))); line.Len() < longestRefutation && line.Position().WonLead(engine.South) >= p.Goal.Lead {
				t.Errorf("%v: %v is not refuted by %v", p, m, line)
			}
		}
	}
}

func checkEnding(t *testing.T, s *search.Searcher, g engine.Game, answer engine.Move) {
	t.Helper()
	if answers, proven := Win.Answers(t.Context(), s, g, search.Limits{Depth: 24, Nodes: 200_000}); !proven || answers != 1<<answer {
		t.Errorf("%v: the answer is %v, but the winners are %b (proven: %t)", g, answer, answers, proven)
	}
	for _, m := range g.LegalMoves() {
		if m == answer {
			if !wins(must(g.Play(m)), 6, true) {
				t.Errorf("%v: minimax finds that %v does not win", g, m)
			}
			continue
		}
		line := Win.Refute(t.Context(), s, must(g.Play(m)))
		answered := slices.ContainsFunc(line.Traces(g.Len()), func(step engine.Trace) bool { return step.Before.Turn() == engine.North })
		if result := line.Position().Result(); result == engine.SouthWins || result == engine.Unfinished && !answered || wins(line, 4, false) {
			t.Errorf("%v: %v is not refuted by %v", g, m, line)
		}
	}
}

// BenchmarkRefute refutes the first wrong move of each puzzle in turn, from the last.
func BenchmarkRefute(b *testing.B) {
	for _, game := range engine.Games() {
		b.Run(game.Name(), func(b *testing.B) {
			s, all := search.New(1), Rated.All(game)
			for i := 0; b.Loop(); i++ {
				p := all[len(all)-1-i%len(all)]
				wrong := slices.DeleteFunc(p.Start().LegalMoves(), func(m engine.Move) bool { return m == p.Line.Move(0) })
				p.Goal.Refute(b.Context(), s, must(p.Start().Play(wrong[0])))
			}
		})
	}
}
