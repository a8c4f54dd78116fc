package puzzle

import (
	"slices"

	"mancalabot/engine"
)

// Theme is the idea of a solution.
type Theme string

// The themes. A line has the first that fits it. "The first turn" is the solver's.
const (
	NoTheme Theme = ""
	// Run earns two or more extra moves in the first turn.
	Run Theme = "run"
	// Sacrifice lets the opponent capture more than another move would, and then captures more than that.
	Sacrifice Theme = "sacrifice"
	// Guard captures nothing, and is the only move after which the opponent cannot. SafePairs is the same, where they would take pairs.
	Guard     Theme = "guard"
	SafePairs Theme = "safe_pairs"
	// Patience passes up a capture that is larger than all that the first turn wins.
	Patience Theme = "patience"
	// Relay captures at the end of two or more laps, in the first turn. The next four describe such a capture too.
	Relay Theme = "relay"
	// Around sows all the way round the board first.
	Around Theme = "around"
	// ExtraMove comes after an extra move.
	ExtraMove Theme = "extra_move"
	// Double takes from two or more holes, and Facing from the one opposite.
	Double Theme = "double"
	Facing Theme = "facing"
	// Trap captures nothing in the first turn, and captures in the second.
	Trap Theme = "trap"
	// Starve leaves the opponent's row empty, and the solver with counters to sow or to keep.
	Starve Theme = "starve"
	// EmptyFirst empties the solver's own row, where that takes the other.
	EmptyFirst Theme = "empty_first"
)

// Themes returns every theme.
func Themes() []Theme {
	return []Theme{Run, Sacrifice, Guard, SafePairs, Patience, Relay, Around, ExtraMove, Double, Facing, Trap, Starve, EmptyFirst}
}

// turn is a move, and the extra ones that it earns.
type turn []engine.Trace

func (t turn) sum(of func(*engine.Trace) int) (n int) {
	for i := range t {
		n += of(&t[i])
	}
	return n
}

func (t turn) captured() int { return t.sum((*engine.Trace).Captured) }

// ThemeOf finds the idea in a line that reaches a goal.
func ThemeOf(line engine.Game) Theme {
	// The solver's first turn, the reply, and the solver's second.
	var turns [3]turn
	rules, moves, n := line.Ruleset(), line.Traces(0), 0
	for _, t := range moves {
		if n < len(turns) {
			turns[n] = append(turns[n], t)
		}
		n += turnsEnded(rules, t.Before, t.After)
	}
	first, lost := turns[0], turns[1].captured()
	start, answer := first[0].Before, first[0].Move
	// For each of the other moves: what it takes at once, and the most that it leaves to be taken.
	var takes, leaves []int
	for m := range (rules.Moves(start) &^ (1 << answer)).All() {
		var t engine.Trace
		next := rules.Play(start, m, &t)
		takes = append(takes, t.Captured())
		if next.Turn() != start.Turn() {
			leaves = append(leaves, mostInTurn(rules, next))
		}
	}
	quiet, after := first.captured() == 0, first[len(first)-1].After
	guards := quiet && len(takes) > 0 && len(leaves) == len(takes) && slices.Min(leaves) > 0 && after.Turn() != start.Turn() && mostInTurn(rules, after) == 0
	switch {
	case first.sum(func(t *engine.Trace) int { return t.Count(engine.Again) }) >= 2:
		return Run
	case len(leaves) > 0 && lost > slices.Min(leaves) && turns[2].captured() > lost:
		return Sacrifice
	case guards && rules.HasPairs():
		return SafePairs
	case guards:
		return Guard
	case len(takes) > 0 && slices.Max(takes) > max(1, after.Won(start.Turn())-start.Won(start.Turn())):
		return Patience
	case !quiet:
		if theme := captureTheme(first); theme != NoTheme {
			return theme
		}
	case turns[2].captured() > 1:
		return Trap
	}
	return endingTheme(rules, moves)
}

// mostInTurn returns the most that the side to move can capture in one turn, with its extra moves.
func mostInTurn(rules engine.Ruleset, p engine.Position) (most int) {
	for m := range rules.Moves(p).All() {
		var t engine.Trace
		next := rules.Play(p, m, &t)
		n := t.Captured()
		if t.Count(engine.Again) > 0 {
			n += mostInTurn(rules, next)
		}
		most = max(most, n)
	}
	return most
}

// captureTheme describes the first capture of a turn that has one.
func captureTheme(t turn) Theme {
	i := slices.IndexFunc(t, func(move engine.Trace) bool { return move.Captured() > 0 })
	switch move := t[i]; {
	case move.Count(engine.Lift) > 1:
		return Relay
	case move.Count(engine.Drop) >= 2*move.Before.Columns():
		return Around
	case i > 0:
		return ExtraMove
	case move.Count(engine.Facing) > 0:
		return Facing
	case move.Count(engine.Capture) > 1:
		return Double
	}
	return NoTheme
}

// endingTheme looks for a row that is left empty to the solver's gain.
func endingTheme(rules engine.Ruleset, moves []engine.Trace) Theme {
	const leastKept = 3
	solver, theme, kept := moves[0].Before.Turn(), NoTheme, 0
	for _, t := range moves {
		for _, step := range t.Steps {
			switch {
			case step.Kind == engine.Pass && step.Side != solver && !rules.HasPairs():
				return Starve
			case step.Kind == engine.RowEmpty && step.Side == solver:
				theme = EmptyFirst
			case step.Kind == engine.RowEmpty, step.Kind == engine.Unfed:
				theme = Starve
			case step.Kind == engine.Gather && step.Side == solver:
				kept += step.Count
			}
		}
	}
	if kept < leastKept {
		return NoTheme
	}
	return theme
}
