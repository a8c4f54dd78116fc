package main

import (
	"maps"
	"math"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
)

// teaches reports whether a puzzle's line has an idea, and goes all the way to its goal.
func teaches(p puzzle.Puzzle) bool {
	return p.Goal.Reached(p.Line) && puzzle.ThemeOf(p.Line) != puzzle.NoTheme
}

// A bias is one way in which the served puzzles could be too alike: a guess that pays, or a common theme.
type bias struct {
	theme puzzle.Theme
	// guess indexes [guesses]. It is judged on first moves and on all, in the whole list and in each
	// band of fifty points, since a solver meets only the puzzles near their own rating.
	guess, band int
	firstOnly   bool
}

const (
	// A guess may be right so much more often than chance, and a theme may have such a share.
	maxExcess, maxThemeShare = 0.06, 0.38
	// slack is how many puzzles a bias may be over by, so that a small band is not emptied.
	slack = 1
)

// entry is a puzzle that may be served, in the first of its forms.
type entry struct {
	forms []puzzle.Puzzle
	theme puzzle.Theme
	// adds is what that form adds to each bias, less what it allows.
	adds map[bias]float64
}

func newEntry(forms ...puzzle.Puzzle) *entry {
	p := forms[0]
	c := &entry{forms, puzzle.ThemeOf(p.Line), map[bias]float64{}}
	for _, theme := range puzzle.Themes() {
		c.adds[bias{theme: theme}] = -maxThemeShare
	}
	c.adds[bias{theme: c.theme}]++
	rules, moves := p.Line.Ruleset(), p.Line.Traces(0)
	for _, i := range choices(p) {
		legal := rules.Moves(moves[i].Before)
		for guess, picks := range guesses(rules, moves[i].Before) {
			if picks == 0 || picks == legal {
				continue
			}
			excess := -1/float64(legal.Len()) - maxExcess
			if picks.Has(moves[i].Move) {
				excess += 1 / float64(picks.Len())
			}
			for _, band := range slices.Compact([]int{0, p.Rating / 50}) {
				for _, firstOnly := range slices.Compact([]bool{false, i == 0}) {
					c.adds[bias{guess: guess, band: band, firstOnly: firstOnly}] += excess
				}
			}
		}
	}
	return c
}

// balanced shortens or drops the puzzle that adds most to the biases that are too large, until none is.
func balanced(pool []*entry) []*entry {
	totals := map[bias]float64{}
	count := func(c *entry, sign float64) {
		for b, n := range c.adds {
			totals[b] += sign * n
		}
	}
	for _, c := range pool {
		count(c, 1)
	}
	for {
		over := slices.DeleteFunc(slices.Collect(maps.Keys(totals)), func(b bias) bool { return totals[b] <= slack })
		if len(over) == 0 {
			return pool
		}
		worst, most := 0, math.MinInt
		for i, c := range pool {
			harm := 0 // in whole numbers, so that the order of the sum cannot change which is dropped
			for _, b := range over {
				harm += int(1000 * c.adds[b] * totals[b])
			}
			if c.forms[0].Asked == 1 {
				harm += harm / 2 // puzzles of one move are plentiful
			}
			if harm > most {
				worst, most = i, harm
			}
		}
		c := pool[worst]
		if count(c, -1); len(c.forms) == 1 {
			pool = slices.Delete(pool, worst, worst+1)
		} else {
			pool[worst] = newEntry(c.forms[1:]...)
			count(pool[worst], 1)
		}
	}
}

// guesses returns what each way of guessing would pick from: a column, a place among the
// playable holes from either end, or the most or the least of something.
func guesses(rules engine.Ruleset, p engine.Position) (picks []engine.MoveSet) {
	legal := slices.Collect(rules.Moves(p).All())
	for i := range p.Columns() {
		var fromLeft, fromRight engine.MoveSet
		if i < len(legal) {
			fromLeft, fromRight = 1<<legal[i], 1<<legal[len(legal)-1-i]
		}
		picks = append(picks, rules.Moves(p)&(1<<i), fromLeft, fromRight)
	}
	lifted := func(t *engine.Trace) int { return t.Steps[0].Count }
	again := func(t *engine.Trace) int { return t.Count(engine.Again) }
	for _, measure := range []func(*engine.Trace) int{gain, (*engine.Trace).Captured, lifted, again} {
		picks = append(picks, mostOf(rules, p, measure), mostOf(rules, p, func(t *engine.Trace) int { return -measure(t) }))
	}
	return picks
}

func gain(t *engine.Trace) int { return t.After.Won(t.Before.Turn()) }

// mostOf returns the moves that a measure rates highest.
func mostOf(rules engine.Ruleset, p engine.Position, measure func(*engine.Trace) int) (moves engine.MoveSet) {
	most := math.MinInt
	for m := range rules.Moves(p).All() {
		var t engine.Trace
		rules.Play(p, m, &t)
		if n := measure(&t); n > most {
			moves, most = 1<<m, n
		} else if n == most {
			moves |= 1 << m
		}
	}
	return moves
}
