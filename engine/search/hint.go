package search

import (
	"math"

	"mancalabot/engine"
)

// Motive is the simplest reason for playing a move.
type Motive string

// The motives, in the order that they are looked for.
const (
	OnlyMove Motive = "only_move"
	// Captures takes Count counters.
	Captures Motive = "captures"
	// MovesAgain leaves the turn with the mover.
	MovesAgain Motive = "moves_again"
	// Defends keeps the opponent from a capture of Count, which another move would allow.
	Defends Motive = "defends"
	// Prepares leads to a capture of at least Count, whatever the reply.
	Prepares Motive = "prepares"
	// LongRun has no gain that is one or two moves away.
	LongRun Motive = "long_run"
)

// Hint is a move, and a reason for it.
type Hint struct {
	Choice
	Motive Motive
	Count  int
}

// Explain finds the reason for a choice in g.
func Explain(g engine.Game, c Choice) Hint {
	rules, p := g.Ruleset(), g.Position()
	next := rules.Play(p, c.Move, nil)
	switch n := captured(rules, p, c.Move); {
	case rules.Moves(p).Len() == 1:
		return Hint{c, OnlyMove, 0}
	case n > 0:
		return Hint{c, Captures, n}
	case next.Phase() != engine.Playing:
		return Hint{c, LongRun, 0}
	case next.Turn() == p.Turn():
		return Hint{c, MovesAgain, 0}
	}
	opponent, worst, sure := p.Turn().Other(), 0, math.MaxInt
	for m := range rules.Moves(p).All() {
		worst = max(worst, threat(rules, rules.Play(p, m, nil), opponent))
	}
	for reply := range rules.Moves(next).All() {
		sure = min(sure, threat(rules, rules.Play(next, reply, nil), p.Turn()))
	}
	switch {
	case worst >= threat(rules, next, opponent)+2:
		return Hint{c, Defends, worst}
	case sure > 0:
		return Hint{c, Prepares, sure}
	}
	return Hint{c, LongRun, 0}
}

// threat returns the most that side can capture in p, if it is their move.
func threat(rules engine.Ruleset, p engine.Position, side engine.Side) (most int) {
	if p.Phase() == engine.Playing && p.Turn() == side {
		for m := range rules.Moves(p).All() {
			most = max(most, captured(rules, p, m))
		}
	}
	return most
}

// captured returns how many counters the mover captures by m.
func captured(rules engine.Ruleset, p engine.Position, m engine.Move) int {
	var trace engine.Trace
	rules.Play(p, m, &trace)
	return trace.Captured()
}
