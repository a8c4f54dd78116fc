package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
)

type puzzlesCmd struct {
	List    puzzle.List    `arg:"" enum:"daily,rated"`
	Rules   engine.Ruleset `arg:""`
	Middles int            `help:"How many middle games to find. Some will not be kept."`
	Endings int            `help:"How many endings to find."`
	Vary    bool           `help:"Find endings by shifting counters in known ones. It is far quicker where few can be proven."`
	Seed    uint64         `default:"1"`
}

func (puzzlesCmd) Help() string {
	return `Each run adds to a file in engine/puzzle. Use a new --seed each time, and lamlameta+round for Lamlameta.

	lab puzzles daily kalah --middles 400 --endings 400 --seed 2
	lab puzzles rated kalah --middles 1400 --endings 1000 --seed 3

Then prove every puzzle again, and check that guessing does not pay:

	go test ./engine/puzzle -run OneSolution -puzzle-step 1
	go test ./bot/feature/puzzle -v -run Guessing`
}

// Run adds puzzles to a game's list, and retires those that have no idea or would make guessing pay.
func (c puzzlesCmd) Run(t threads) error {
	all := c.List.All(c.Rules)
	all = parallel(t, len(all), c.Seed, func(i int, s *search.Searcher, _ *rand.Rand) puzzle.Puzzle {
		p := finished(all[i], s)
		if c.List == puzzle.Rated && !p.Retired {
			p.Rating = rate(p, proofDepth(p, s))
		}
		return p
	})
	var pool []*entry
	for i, p := range all {
		if all[i].Retired = true; !p.Retired && teaches(p) {
			pool = append(pool, newEntry(p))
		}
	}
	taken := map[[engine.MaxHoles]uint8]bool{}
	var endings []engine.Game
	for _, p := range slices.Concat(puzzle.Daily.All(c.Rules), puzzle.Rated.All(c.Rules)) {
		if taken[p.Start().Position().Counts()] = true; p.Goal == puzzle.Win {
			endings = append(endings, p.Start())
		}
	}
	for _, forms := range parallel(t, c.Middles+c.Endings, c.Seed, func(i int, s *search.Searcher, random *rand.Rand) []puzzle.Puzzle {
		switch {
		case i < c.Middles:
			return c.forms(c.findMiddle(s, random), s)
		case c.Vary:
			return c.forms(vary(endings, s, random), s)
		}
		return c.forms(c.findEnding(s, random), s)
	}) {
		if board := forms[0].Start().Position().Counts(); !taken[board] && teaches(forms[0]) {
			pool, taken[board] = append(pool, newEntry(forms...)), true
		}
	}
	pool, themes := balanced(pool), map[puzzle.Theme]int{}
	for _, kept := range pool {
		if themes[kept.theme]++; kept.forms[0].Number == 0 {
			all = append(all, kept.forms[0])
		} else {
			all[kept.forms[0].Number-1].Retired = false
		}
	}
	fmt.Printf("%s %v: %d puzzles, of which %d are served: %v\n", c.List, c.Rules, len(all), len(pool), themes)
	var text strings.Builder
	for _, p := range all {
		fmt.Fprintln(&text, p)
	}
	return os.WriteFile(filepath.Join("engine/puzzle", c.List.File(c.Rules)), []byte(text.String()), 0o644)
}

// finished adds the rest of a puzzle's line.
func finished(p puzzle.Puzzle, s *search.Searcher) puzzle.Puzzle {
	if !p.Retired {
		p.Line = p.Goal.Finish(context.Background(), s, p.Line)
	}
	return p
}

// forms returns the ways in which a new puzzle could be set: with its whole solution, and then
// with shorter ones, since a solution tends to end on the biggest capture.
func (c puzzlesCmd) forms(p puzzle.Puzzle, s *search.Searcher) (forms []puzzle.Puzzle) {
	if p = finished(p, s); c.List == puzzle.Daily {
		p.Asked = 1
		return []puzzle.Puzzle{p}
	}
	depth := proofDepth(p, s)
	for _, i := range slices.Backward(choices(p)) {
		p.Asked = i + 1
		p.Rating = rate(p, depth)
		forms = append(forms, p)
	}
	return forms
}

// choices returns the indexes of the solution's moves at which the solver can go wrong.
func choices(p puzzle.Puzzle) (indexes []int) {
	for i, t := range p.Line.Rewind(p.Asked).Traces(0) {
		if t.Before.Turn() == engine.South && p.Line.Ruleset().Moves(t.Before).Len() > 1 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// These bounds keep a puzzle solvable by a person, but not trivial.
const (
	leastChoices = 3
	mostMoves    = 6 // of the solver's
)

var proofLimits = search.Limits{Depth: 12, Nodes: 20_000}

// solve plays on from g for as long as exactly one move is proven to reach the goal. The solution
// ends on the last real choice, and is empty if there is none.
func solve(goal puzzle.Goal, g engine.Game, s *search.Searcher) puzzle.Puzzle {
	solution, ctx := g, context.Background()
	for moves, ok := 0, true; ok && moves < mostMoves && !goal.Reached(g); {
		if g.Position().Turn() == engine.North {
			g, ok = goal.Step(ctx, s, g, engine.South)
			continue
		}
		answers, proven := goal.Answers(ctx, s, g, proofLimits)
		if !proven || answers.Len() != 1 {
			break
		}
		couldErr := len(g.LegalMoves()) > 1
		g = must(g.Play(slices.Collect(answers.All())[0]))
		if moves++; couldErr {
			solution = g
		}
	}
	return puzzle.Puzzle{Goal: goal, Line: solution, Asked: solution.Len()}
}

// proofDepth is how many moves ahead the solver has to see.
func proofDepth(p puzzle.Puzzle, s *search.Searcher) (depth int) {
	if p.Goal.Turns > 0 {
		return 3 * p.Goal.Turns // a turn each on a full board is as hard as three moves of an ending
	}
	for proven := false; !proven && depth < proofLimits.Depth; {
		depth++
		_, proven = p.Goal.Answers(context.Background(), s, p.Start(), search.Limits{Depth: depth, Nodes: proofLimits.Nodes})
	}
	return depth
}

// rate estimates how hard a solution is to find. The weights are a judgement, and are not fitted to
// anybody's results. Whether a move is the biggest capture must not count, or the rating would give that away.
func rate(p puzzle.Puzzle, depth int) int {
	const base, perDepth, perMove, perWrongMove, perCounterSown = 400, 60, 100, 25, 5
	rating, moves := base+perDepth*depth, p.Line.Traces(0)
	for _, i := range choices(p) {
		rating += perMove + perWrongMove*(p.Line.Ruleset().Moves(moves[i].Before).Len()-1) + perCounterSown*moves[i].Count(engine.Drop)
	}
	return rating
}
