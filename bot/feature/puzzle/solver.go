package puzzle

import (
	"fmt"
	"math"

	"mancalabot/bot/core/action"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/rating"
	"mancalabot/store/kv"
)

// solverRecord is how a player has done at rated puzzles. The zero value is somebody who has tried none.
type solverRecord struct {
	// Streak counts the latest puzzles, of any game, that were solved without a wrong move.
	Streak     int `json:"streak,omitempty"`
	BestStreak int `json:"best_streak,omitempty"`
	// Games is keyed by the game's name.
	Games map[string]progress `json:"games,omitempty"`
}

// progress is how far a player has come through one game's rated puzzles.
type progress struct {
	Rating rating.Rating `json:"rating"`
	Seen   puzzleSet     `json:"seen,omitempty"`
	// Open is the number of the puzzle that awaits a result, if one does. Played counts
	// the moves of its solution that are on the board.
	Open   int `json:"open,omitempty"`
	Played int `json:"played,omitempty"`
}

// puzzleSet is a set of puzzles' numbers, a bit for each.
type puzzleSet []byte

// has reports whether a number is in the set.
func (s puzzleSet) has(number int) bool { return number/8 < len(s) && s[number/8]&(1<<(number%8)) != 0 }

// with returns a copy of the set that has a number too.
func (s puzzleSet) with(number int) puzzleSet {
	with := make(puzzleSet, max(len(s), number/8+1))
	copy(with, s)
	with[number/8] |= 1 << (number % 8)
	return with
}

var solvers = &kv.Kind[solverRecord]{Bucket: "solvers", Validate: func(s solverRecord, _ kv.Key) error {
	for game, p := range s.Games {
		if _, err := engine.ParseRuleset(game); err != nil || p.Open < 0 || p.Played < 0 {
			return fmt.Errorf("no such game or puzzle as %s %d", game, p.Open)
		}
	}
	return nil
}}

const (
	// firstRating is low, so that a newcomer starts with puzzles that they can solve.
	firstRating = 800
	// puzzleDeviation is the doubt about a puzzle's own rating, which is only an estimate.
	puzzleDeviation = 100
	// leastDeviation lets a rating keep up with a solver who improves.
	leastDeviation = 110
)

// solver is a player's record, with their progress at one game taken out to be changed.
type solver struct {
	solverRecord
	progress
	game engine.Ruleset
}

func solverAt(record solverRecord, game engine.Ruleset) solver {
	p, ok := record.Games[game.Name()]
	if !ok {
		p.Rating = rating.New()
		p.Rating.Value = firstRating
	}
	return solver{record, p, game}
}

func loadSolver(r *action.Request, game engine.Ruleset) solver {
	record, _ := solvers.Load(r.Tx, kv.Named(r.Who.ID))
	return solverAt(record, game)
}

// record puts the progress back, and returns what is to be stored.
func (s *solver) record() solverRecord {
	if s.Games == nil {
		s.Games = map[string]progress{}
	}
	s.Games[s.game.Name()] = s.progress
	return s.solverRecord
}

func (s *solver) rating() int { return int(math.Round(s.Rating.Value)) }

// next returns the puzzle that awaits a result, so that a hard one cannot be skipped.
// If none does, it opens the unseen one nearest to the solver's rating.
func (s *solver) next() (puzzle.Puzzle, error) {
	if p, ok := puzzle.Rated.Get(s.game, s.Open); ok {
		return p, nil
	}
	p, ok := puzzle.Nearest(s.game, s.rating(), s.Seen.has)
	if !ok {
		s.Seen = nil
		if p, ok = puzzle.Nearest(s.game, s.rating(), s.Seen.has); !ok {
			return p, fmt.Errorf("%v has no rated puzzles", s.game)
		}
	}
	s.Seen, s.Open, s.Played = s.Seen.with(p.Number), p.Number, 0
	return p, nil
}

// finish gives the open puzzle its result.
func (s *solver) finish(p puzzle.Puzzle, solved bool) {
	result := rating.Game{Opponent: rating.Rating{Value: float64(p.Rating), Deviation: puzzleDeviation}}
	if solved {
		result.Score = 1
		s.Streak++
		s.BestStreak = max(s.BestStreak, s.Streak)
	} else {
		s.Streak = 0
	}
	s.Rating, s.Open, s.Played = s.Rating.After(result), 0, 0
	s.Rating.Deviation = max(s.Rating.Deviation, leastDeviation)
}
