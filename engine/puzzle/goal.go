package puzzle

import (
	"context"
	"fmt"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// Goal is what the solver must make sure of. Its methods take a game that starts at the
// puzzle's position, so the solver is whoever moves first in it.
type Goal struct {
	// Lead is the least by which the solver must be ahead. It may be negative.
	Lead int
	// Turns is how many each side has before the winnings are compared. A turn includes its
	// extra moves, and a pass is a turn. With none, the goal is for the end of the game or, in a match, of the round.
	Turns int
}

// Win is the goal of an ending.
var Win = Goal{Lead: 1}

// String writes the lead and the turns: "6/2".
func (goal Goal) String() string { return fmt.Sprintf("%d/%d", goal.Lead, goal.Turns) }

// Solver returns the side that a puzzle is set for.
func Solver(g engine.Game) engine.Side { return g.Rewind(0).Position().Turn() }

// Left returns what is still to do in g, where the solver is to move: how much they must gain on the opponent, in how many turns each.
func (goal Goal) Left(g engine.Game) (gain, turns int) {
	return goal.Lead - g.Position().Ahead(Solver(g)), goal.turnsLeft(g) / 2
}

// turnsLeft counts the turns of both sides, the present one included.
func (goal Goal) turnsLeft(g engine.Game) int {
	left := 2 * goal.Turns
	for t := range g.EachTrace() {
		left -= turnsEnded(g.Ruleset(), t.Before, t.After)
	}
	return left
}

// turnsEnded returns how many turns a move ends: none if it earns another move, and two if the opponent must pass.
func turnsEnded(rules engine.Ruleset, before, after engine.Position) int {
	switch {
	case after.Turn() != before.Turn():
		return 1
	case rules.SowsStores():
		return 0
	}
	return 2
}

// Answers returns the solver's moves in g that reach the goal by force, if it can prove of
// every move whether it does. The limits hold for each move, where the goal has no turns.
func (goal Goal) Answers(ctx context.Context, s *search.Searcher, g engine.Game, limits search.Limits) (answers engine.MoveSet, ok bool) {
	if goal.Turns > 0 {
		outcomes, ok := outcomesWithin(g, goal.turnsLeft(g))
		return outcomes.reaching(goal.Lead), ok
	}
	for _, move := range g.LegalMoves() {
		if _, reaches := s.ProveAtLeast(ctx, g, 1<<move, goal.Lead, limits); reaches {
			answers |= 1 << move
		} else if !s.ProveBelow(ctx, g, 1<<move, goal.Lead, limits) {
			return 0, false
		}
	}
	return answers, true
}

// Reached reports whether g shows the goal to be met, so that no move need follow.
func (goal Goal) Reached(g engine.Game) bool {
	p, solver := g.Position(), Solver(g)
	if p.Phase() != engine.Playing || goal.Turns > 0 && goal.turnsLeft(g) <= 0 {
		return p.Ahead(solver) >= goal.Lead
	}
	return p.Ahead(solver)-p.OnBoard() >= goal.Lead
}
