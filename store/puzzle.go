package store

import (
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/store/kv"
)

// Solver is how a player has done at rated puzzles. The zero value is somebody who has tried none.
type Solver struct {
	// Streak counts the latest puzzles, of any game, that were solved without a wrong move.
	Streak     int `json:"streak,omitempty"`
	BestStreak int `json:"best_streak,omitempty"`
	// Games go by the name of the game.
	Games map[string]PuzzleProgress `json:"games,omitempty"`
}

// PuzzleProgress is how far a player has come through one game's rated puzzles.
type PuzzleProgress struct {
	Rating rating.Rating `json:"rating"`
	Seen   PuzzleSet     `json:"seen,omitempty"`
	// Open is the number of the puzzle that awaits a result, if one does. Played counts
	// the moves of its solution that are on the board.
	Open   int `json:"open,omitempty"`
	Played int `json:"played,omitempty"`
}

// PuzzleSet is a set of puzzles' numbers, a bit for each.
type PuzzleSet []byte

// Has reports whether a number is in the set.
func (s PuzzleSet) Has(number int) bool { return number/8 < len(s) && s[number/8]&(1<<(number%8)) != 0 }

// With returns a copy of the set that has a number too.
func (s PuzzleSet) With(number int) PuzzleSet {
	with := make(PuzzleSet, max(len(s), number/8+1))
	copy(with, s)
	with[number/8] |= 1 << (number % 8)
	return with
}

var solvers = &kv.Kind[Solver]{Bucket: "solvers"}

// Solver returns how a player has done at rated puzzles.
func (tx *Tx) Solver(id match.PlayerID) Solver {
	s, _ := solvers.Load(tx, kv.Named(id))
	return s
}

// SaveSolver stores how a player has done at rated puzzles.
func (tx *Tx) SaveSolver(id match.PlayerID, s Solver) { solvers.Save(tx, kv.Named(id), s) }
