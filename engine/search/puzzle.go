package search

import (
	"context"
	"embed"
	"strings"

	"mancalabot/engine"
)

// Each line of a game's file is a record whose only move is the answer. Buttons
// name a puzzle by its line, so lines may be added but never changed.
//
//go:embed puzzles
var puzzles embed.FS

// Puzzle is a position in which exactly one move wins.
type Puzzle struct {
	// Number counts from 1, within its game.
	Number int
	Game   engine.Game
	Answer engine.Move
}

// PuzzleOf returns a game's puzzle of a given number. Numbers past the last wrap
// round, so a day number can be passed.
func PuzzleOf(game engine.Ruleset, number int) (Puzzle, bool) {
	data, _ := puzzles.ReadFile("puzzles/" + game.Name() + ".txt")
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	index := max(0, number-1) % len(lines)
	g, err := engine.ParseRecord(lines[index])
	if err != nil || g.Len() != 1 {
		return Puzzle{}, false
	}
	return Puzzle{Number: index + 1, Game: g.Rewind(0), Answer: g.Traces(0)[0].Move}, true
}

// Winners returns the moves in g that win by force, if within the limits it can
// prove of every move whether it does. Both limits hold for each move, and must be set.
func (s *Searcher) Winners(ctx context.Context, g engine.Game, limits Limits) (winners engine.MoveSet, ok bool) {
	for move := range g.Ruleset().Moves(g.Position()).All() {
		if _, wins := s.ProveAtLeast(ctx, g, 1<<move, 1, limits); wins {
			winners |= 1 << move
		} else if !s.ProveBelow(ctx, g, 1<<move, 1, limits) {
			return 0, false
		}
	}
	return winners, true
}
