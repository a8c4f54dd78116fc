package main

import (
	"math"
	"math/rand/v2"

	"mancalabot/engine"
)

// baseline is the yardstick: plain alpha-beta to a fixed depth, on captured
// counters alone. It picks at random among moves that tie.
func baseline(g engine.Game, depth int, random *rand.Rand) engine.Move {
	rules, p := g.Ruleset(), g.Position()
	moves := g.LegalMoves()
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, alpha := moves[0], math.MinInt
	for _, m := range moves {
		if value := alphaBeta(rules, rules.Play(p, m, nil), p.Turn(), depth-1, alpha, math.MaxInt); value > alpha {
			best, alpha = m, value
		}
	}
	return best
}

// alphaBeta scores p for side.
func alphaBeta(rules engine.Ruleset, p engine.Position, side engine.Side, depth, alpha, beta int) int {
	if depth == 0 || p.Phase() != engine.Playing {
		return p.Ahead(side)
	}
	for m := range rules.Moves(p).All() {
		value := alphaBeta(rules, rules.Play(p, m, nil), side, depth-1, alpha, beta)
		if p.Turn() == side {
			alpha = max(alpha, value)
		} else {
			beta = min(beta, value)
		}
		if alpha >= beta {
			break
		}
	}
	if p.Turn() == side {
		return alpha
	}
	return beta
}
