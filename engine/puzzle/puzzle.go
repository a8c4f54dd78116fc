// Package puzzle holds the daily and rated puzzles, proves their answers, and names their ideas.
package puzzle

import (
	"fmt"
	"strings"

	"mancalabot/engine"
)

// Puzzle is a position with south to move, in which exactly one move reaches a goal.
type Puzzle struct {
	// Number counts from 1, within its list and game.
	Number int
	// Rating estimates how hard it is. A daily puzzle has none.
	Rating int
	Goal   Goal
	// Line shows how the goal is reached. Its first Asked moves, of both sides, are the solution,
	// in which each of south's is the only one that will do.
	Line  engine.Game
	Asked int
	// Retired puzzles are no longer set, but can still be answered.
	Retired bool
}

// Start returns the puzzle's position.
func (p Puzzle) Start() engine.Game { return p.Line.Rewind(0) }

const retiredMark = "retired "

// String writes the puzzle as a line of its list: "1350 1/0 3 kalah 0,1,…/s f a e b".
func (p Puzzle) String() string {
	text := fmt.Sprint(p.Rating, " ", p.Goal, " ", p.Asked, " ", p.Line)
	if p.Retired {
		return retiredMark + text
	}
	return text
}

// parseHead reads all of a line but its record, which it returns.
func parseHead(number int, line string) (p Puzzle, record string) {
	p.Number = number
	line, p.Retired = strings.CutPrefix(line, retiredMark)
	_, _ = fmt.Sscanf(line, "%d %d/%d %d", &p.Rating, &p.Goal.Lead, &p.Goal.Turns, &p.Asked) // a test reads every line
	return p, strings.SplitN(line, " ", 4)[3]
}
