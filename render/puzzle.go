package render

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
)

// Attempt is a rated puzzle as its solver sees it.
type Attempt struct {
	Puzzle puzzle.Rated
	// Game is the solution so far or, if Wrong, goes on into a refutation.
	Game  engine.Game
	Wrong bool
	// From is the index in Game of the first move that the solver has yet to be told of.
	From int
	// Rating is the solver's, and Change is what the latest move did to it.
	Rating, Change     int
	Streak, BestStreak int
	// Practice is set if the puzzle no longer counts.
	Practice bool
}

// Solved reports whether the whole solution is on the board.
func (a Attempt) Solved() bool { return !a.Wrong && a.Game.Len() == a.Puzzle.Solution.Len() }

// Attempt shows a rated puzzle, and what came of the latest move.
func (v Voice) Attempt(a Attempt, style Style) chat.Text {
	rules := a.Game.Ruleset()
	standing := Key("solver.standing")
	if a.Practice {
		standing = "solver.practice"
	} else if a.Change != 0 {
		standing = "solver.changed"
	}
	return Join("\n",
		v.Say("solver.heading", Word("Game", v.Title(rules)), Number("Number", a.Puzzle.Number), Number("Rating", a.Puzzle.Rating)),
		v.Board(style, rules, a.Game.Position(), v.puzzleNames()),
		blankLine, v.progress(a),
		v.Say(standing, Number("Rating", a.Rating), Word("Change", fmt.Sprintf("%+d", a.Change)), Number("Streak", a.Streak), Number("Best", a.BestStreak)))
}

// AttemptDiagram pictures a rated puzzle.
func (v Voice) AttemptDiagram(a Attempt) Diagram { return v.diagram(a.Game, v.puzzleNames()) }

func (v Voice) progress(a Attempt) chat.Text {
	if a.From == a.Game.Len() {
		return v.Say("solver.task")
	}
	hole := holeArg(a.Game.Traces(a.From)[0].Move)
	switch {
	case a.Wrong:
		return Join(" ", v.Say("solver.wrong", hole), v.Refutation(a.Game, a.From))
	case a.Solved():
		return v.Say("solver.solved", hole)
	case a.Game.Len() == a.From+1:
		return v.Say("solver.again", hole)
	}
	return v.Say("solver.answered", hole, turn(v.narrators(a.Game, a.From+1, v.puzzleNames())).holes())
}

// Refutation lists a puzzle's moves from the wrong one, at index from, and the score if they end the game.
func (v Voice) Refutation(g engine.Game, from int) chat.Text {
	names := v.puzzleNames()
	var turns []chat.Text
	for _, t := range turnsOf(v.narrators(g, from, names)) {
		turns = append(turns, v.Say("solver.turn", With("Name", names[t[0].Before.Turn()]), t.holes()))
	}
	line, end := With("Line", Join(" · ", turns...)), g.Position()
	if end.Phase() != engine.Over {
		return v.Say("solver.line", line)
	}
	return v.Say("solver.line_to_end", line, Number("South", end.Won(engine.South)), Number("North", end.Won(engine.North)))
}

// Puzzle sets a puzzle, which is always south's to solve. It asks for a typed answer only
// in a private chat, since a group would read it.
func (v Voice) Puzzle(p puzzle.Daily, style Style, private bool) chat.Text {
	task := v.Say("daily.task")
	if private {
		task = v.Say("puzzle.task", Word("Game", p.Game.Ruleset().Name()))
	}
	return v.puzzle(p, style, "puzzle.heading", task)
}

// DailyPuzzle is [Voice.Puzzle] for a post that outlasts the day, and so asks for a press:
// a typed answer is taken for that of the newest puzzle.
func (v Voice) DailyPuzzle(p puzzle.Daily, style Style) chat.Text {
	return v.puzzle(p, style, "daily.heading", v.Say("daily.task"))
}

func (v Voice) puzzle(p puzzle.Daily, style Style, heading Key, task chat.Text) chat.Text {
	rules := p.Game.Ruleset()
	return Join("\n",
		v.Say(heading, Word("Game", v.Title(rules)), Number("Number", p.Number)),
		v.Board(style, rules, p.Game.Position(), v.puzzleNames()),
		blankLine, task)
}

// PuzzleDiagram pictures a puzzle.
func (v Voice) PuzzleDiagram(p puzzle.Daily) Diagram { return v.diagram(p.Game, v.puzzleNames()) }

func (v Voice) puzzleNames() Names { return Names{v.Say("puzzle.south"), v.Say("puzzle.north")} }

// Verdict judges a legal answer, briefly enough for a toast.
func (v Voice) Verdict(p puzzle.Daily, hole engine.Move) chat.Text {
	if hole != p.Answer {
		return v.Say("puzzle.wrong", holeArg(hole))
	}
	return v.Say("puzzle.right", holeArg(hole), v.motive(search.Explain(p.Game, search.Choice{Move: hole})))
}

// Graded judges an answer to a position that somebody has posted, briefly enough for a toast.
func (v Voice) Graded(hole engine.Move, grade search.Grade, cost int) chat.Text {
	key := map[search.Grade]Key{
		search.Best: "study.best", search.Unsettled: "study.unsettled", search.ProbablyWorse: "study.probably_not_best", search.Worse: "study.not_best",
	}[grade]
	return v.Say(key, holeArg(hole), Number("Cost", cost))
}
