package puzzle

import (
	"fmt"

	"mancalabot/engine"
	"mancalabot/engine/rating"
	"mancalabot/store/kv"
)

// solverRecord is how a player has done at rated puzzles. The zero value is somebody who has tried none.
type solverRecord struct {
	// Streak counts the latest puzzles, of any game, that were solved without a wrong move.
	Streak     int `json:"streak,omitempty"`
	BestStreak int `json:"best_streak,omitempty"`
	// Games go by the name of the game.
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

// Has reports whether a number is in the set.
func (s puzzleSet) Has(number int) bool { return number/8 < len(s) && s[number/8]&(1<<(number%8)) != 0 }

// With returns a copy of the set that has a number too.
func (s puzzleSet) With(number int) puzzleSet {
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
