package puzzle

import (
	"cmp"
	"math"
	"slices"

	"mancalabot/engine"
)

// maxNodes bounds the search of a few turns. Runs of extra moves can make a turn very long.
const maxNodes = 200_000

// outcome is a move, and the lead that it makes sure of for its mover.
type outcome struct {
	move engine.Move
	lead int
}

// outcomes go from the best move to the worst. Of equals, the one that wins more at once comes first.
type outcomes []outcome

func (all outcomes) reaching(lead int) (moves engine.MoveSet) {
	for _, o := range all {
		if o.lead >= lead {
			moves |= 1 << o.move
		}
	}
	return moves
}

// outcomesWithin follows every line for so many turns, of both sides together, and counts
// only the winnings. It reports false if there is no move, or the lines are too many.
func outcomesWithin(g engine.Game, turns int) (all outcomes, ok bool) {
	h := horizon{side: g.Position().Turn()}
	for _, m := range greediestFirst(g) {
		all = append(all, outcome{m, h.leadAfter(g, m, turns, math.MinInt, math.MaxInt)})
	}
	slices.SortStableFunc(all, func(a, b outcome) int { return b.lead - a.lead })
	return all, len(all) > 0 && h.nodes <= maxNodes
}

// horizon is the state of one such search.
type horizon struct {
	side  engine.Side
	nodes int
}

// leadAfter is plain alpha-beta, for h.side.
func (h *horizon) leadAfter(g engine.Game, m engine.Move, turns, alpha, beta int) int {
	next, _ := g.Play(m) // it is legal
	p := next.Position()
	h.nodes++
	turns -= turnsEnded(g.Ruleset(), g.Position(), p)
	if turns <= 0 || p.Phase() != engine.Playing || h.nodes > maxNodes {
		return p.Ahead(h.side)
	}
	for _, m := range greediestFirst(next) {
		if lead := h.leadAfter(next, m, turns, alpha, beta); p.Turn() == h.side {
			alpha = max(alpha, lead)
		} else {
			beta = min(beta, lead)
		}
		if alpha >= beta {
			break
		}
	}
	if p.Turn() == h.side {
		return alpha
	}
	return beta
}

func greediestFirst(g engine.Game) []engine.Move {
	rules, p, moves := g.Ruleset(), g.Position(), g.LegalMoves()
	var ahead [engine.MaxHoles / 2]int
	for _, m := range moves {
		ahead[m] = rules.Play(p, m, nil).Ahead(p.Turn())
	}
	slices.SortStableFunc(moves, func(a, b engine.Move) int { return cmp.Compare(ahead[b], ahead[a]) })
	return moves
}

// leastMargin is how much better than a wrong move the right one must do, for the difference to be worth a puzzle.
const leastMargin = 2

// BestWithin returns the most that the mover can make sure of in so many turns each, as a goal, with the moves
// that reach it and those that fall well short. It reports false if that takes too long to prove.
func BestWithin(g engine.Game, turns int) (goal Goal, answers, farWorse engine.MoveSet, ok bool) {
	all, ok := outcomesWithin(g, 2*turns)
	if !ok {
		return goal, 0, 0, false
	}
	best := all[0].lead
	return Goal{best, turns}, all.reaching(best), g.Ruleset().Moves(g.Position()) &^ all.reaching(best-leastMargin+1), true
}
