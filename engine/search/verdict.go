package search

import (
	"slices"

	"mancalabot/engine"
)

// A verdict trusts an estimate only if it is this many counters from another, or from a draw.
// Both margins were chosen on modern Mangala. They are unchecked in Mangala, Lamlameta and
// Oware, where the solver reaches only endings. docs/computer.md has the measurements.
const (
	// Margin is for a search of at least fullDepth.
	Margin, fullDepth = 3, 10
	// shallowMargin is for one that stopped sooner, as when the computer is busy.
	shallowMargin = 6
)

func (a Appraisal) margin() float64 {
	if a.Depth < fullDepth {
		return shallowMargin
	}
	return Margin
}

// Grade says how a move compares with the others of its position.
type Grade int

// The grades. Best and Worse are proven.
const (
	// Unsettled is neither proven best nor clearly worse than another.
	Unsettled Grade = iota
	Best
	ProbablyWorse
	Worse
)

// Swing says how a move changed the result that best play gives.
type Swing string

// The swings. All but ProbableSwing are proven.
const (
	NoSwing       Swing = ""
	ProbableSwing Swing = "probable"
	// LostWin does not win where another move does, and NewLoss loses where another does not. WinToLoss is both.
	LostWin   Swing = "lost_win"
	NewLoss   Swing = "new_loss"
	WinToLoss Swing = "win_to_loss"
)

// Verdict is all that may be claimed of a move.
type Verdict struct {
	Grade Grade
	// The rest is set for a move that is worse, or probably so. Cost is in counters, and may be an estimate.
	Better Choice
	Cost   float64
	Swing  Swing
}

// Judge compares one of the moves that [Searcher.Rank] gave with the others.
func Judge(ranked []Appraisal, move engine.Move) Verdict {
	own := ranked[indexOf(ranked, move)]
	if !slices.ContainsFunc(ranked, func(a Appraisal) bool { return a.Move != move && a.Proven.High > own.Proven.Low }) {
		return Verdict{Grade: Best}
	}
	var found Verdict
	for _, other := range ranked {
		v := Verdict{Worse, other.Choice, other.Score - own.Score, swingOf(other.Proven, own.Proven)}
		switch {
		case v.Swing != NoSwing:
			return v
		case found.Grade != Unsettled:
			continue
		case other.Proven.Low > own.Proven.High:
		case min(v.Cost, other.Searched-own.Searched) >= own.margin():
			v.Grade = ProbablyWorse
		default:
			continue
		}
		if found = v; swingOf(other.likely(), own.likely()) != NoSwing {
			found.Swing = ProbableSwing
		}
	}
	return found
}

// likely narrows the proven bounds to a win or a loss, if the score is clearly one.
func (a Appraisal) likely() Bounds {
	b := a.Proven
	if a.Score >= a.margin() {
		b.Low = max(b.Low, 1)
	} else if a.Score <= -a.margin() {
		b.High = min(b.High, -1)
	}
	return b
}

func swingOf(better, played Bounds) Swing {
	switch {
	case better.Low > 0 && played.High < 0:
		return WinToLoss
	case better.Low > 0 && played.High <= 0:
		return LostWin
	case better.Low >= 0 && played.High < 0:
		return NewLoss
	}
	return NoSwing
}
