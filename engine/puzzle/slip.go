package puzzle

import (
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// MostTurns is the most turns that a goal gives each side.
const MostTurns = 3

// OfSlip makes a puzzle of the position before a slip. It is proven that the answers reach the
// goal, and that no other move does. It reports false if it can prove no goal that the slip missed.
func OfSlip(slip search.Slip) (goal Goal, answers engine.MoveSet, ok bool) {
	leads := []int{1, 0, int(slip.Better.Score)}
	if slip.Before.Ruleset().HasRounds() {
		leads = leads[2:] // a round's margin carries over, so its result decides nothing
	}
	for _, lead := range leads {
		open := func(a search.Appraisal) bool { return a.Proven.Low < lead && a.Proven.High >= lead }
		answers = 0
		for _, a := range slip.Moves {
			if a.Proven.Low >= lead {
				answers |= 1 << a.Move
			}
		}
		if answers != 0 && !answers.Has(slip.Played) && !slices.ContainsFunc(slip.Moves, open) {
			return Goal{Lead: lead}, answers, true
		}
	}
	for turns := 1; turns <= MostTurns; turns++ {
		// A move that only gains for a few turns is no lesson, so every answer must also seem good in the long run.
		goal, answers, farWorse, ok := BestWithin(slip.Before.FromHere(), turns)
		poor := func(a search.Appraisal) bool { return answers.Has(a.Move) && slip.Better.Score-a.Score > slip.Cost/2 }
		if ok && answers.Has(slip.Better.Move) && farWorse.Has(slip.Played) && !slices.ContainsFunc(slip.Moves, poor) {
			return goal, answers, true
		}
	}
	return Goal{}, 0, false
}
