// Package puzzle holds the daily and rated puzzles, and proves their answers.
package puzzle

import (
	"embed"
	"strings"

	"mancalabot/engine"
)

// Each line of a game's file is a record whose only move is the answer. Buttons
// name a puzzle by its line, so lines may be added but never changed.
//
//go:embed daily
var dailyFiles embed.FS

// Daily is a position in which exactly one move wins.
type Daily struct {
	// Number counts from 1, within its game.
	Number int
	Game   engine.Game
	Answer engine.Move
}

// DailyOf returns a game's daily puzzle of a given number. Numbers past the last wrap
// round, so a day number can be passed.
func DailyOf(game engine.Ruleset, number int) (Daily, bool) {
	data, _ := dailyFiles.ReadFile("daily/" + game.Name() + ".txt")
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	index := max(0, number-1) % len(lines)
	g, err := engine.ParseRecord(lines[index])
	if err != nil || g.Len() != 1 {
		return Daily{}, false
	}
	return Daily{Number: index + 1, Game: g.Rewind(0), Answer: g.Traces(0)[0].Move}, true
}
