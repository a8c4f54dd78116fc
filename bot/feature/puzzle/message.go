package puzzle

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// aroundBoard puts a heading above g's board, and more below it.
func aroundBoard(v render.Voice, g engine.Game, style render.Style, heading, below chat.Text) chat.Text {
	return render.Join("\n\n", render.Join("\n", heading, v.BoardAfter(style, g, v.Sides(), engine.South)), below)
}

// puzzleText sets a puzzle, which is always south's to solve.
func puzzleText(v render.Voice, p puzzle.Daily, style render.Style, heading render.Key, task chat.Text) chat.Text {
	title := v.Say(heading, render.Word("Game", v.Title(p.Game.Ruleset())), render.Number("Number", p.Number))
	return aroundBoard(v, p.Game, style, title, task)
}

// verdict judges a legal answer, briefly enough for a toast.
func verdict(v render.Voice, p puzzle.Daily, hole engine.Move) chat.Text {
	if hole != p.Answer {
		return v.Say("puzzle.wrong", render.Hole("Hole", hole))
	}
	return v.Say("puzzle.right", render.Hole("Hole", hole), v.Motive(search.Explain(p.Game, search.Choice{Move: hole})))
}

// refutation lists g's moves from the wrong one, at index from, and the score if they end the game.
func refutation(v render.Voice, g engine.Game, from int) chat.Text {
	var turns []chat.Text
	for _, t := range v.Turns(g, from, v.Sides()) {
		turns = append(turns, v.Say("solver.turn", t.Name(), t.Holes()))
	}
	line, end := render.With("Line", render.Join(" · ", turns...)), g.Position()
	if end.Phase() != engine.Over {
		return v.Say("solver.line", line)
	}
	return v.Say("solver.line_to_end", line, render.Number("South", end.Won(engine.South)), render.Number("North", end.Won(engine.North)))
}

// text shows a rated puzzle, and what came of the latest move.
func (a attempt) text(v render.Voice, style render.Style) chat.Text {
	heading := v.Say("solver.heading", render.Word("Game", v.Title(a.game.Ruleset())),
		render.Number("Number", a.puzzle.Number), render.Number("Rating", a.puzzle.Rating))
	return aroundBoard(v, a.game, style, heading, render.Join("\n", a.progress(v), a.standing(v)))
}

func (a attempt) progress(v render.Voice) chat.Text {
	if a.from == a.game.Len() {
		return v.Say("solver.task")
	}
	hole := render.Hole("Hole", a.game.Traces(a.from)[0].Move)
	switch {
	case a.wrong:
		return render.Join(" ", v.Say("solver.wrong", hole), refutation(v, a.game, a.from))
	case a.solved():
		return v.Say("solver.solved", hole)
	case a.game.Len() == a.from+1:
		return v.Say("solver.again", hole)
	}
	return v.Say("solver.answered", hole, slices.Concat(v.Turns(a.game, a.from+1, v.Sides())...).Holes())
}

func (a attempt) standing(v render.Voice) chat.Text {
	key := render.Key("solver.standing")
	if a.practice {
		key = "solver.practice"
	} else if a.ratingChange != 0 {
		key = "solver.changed"
	}
	return v.Say(key, render.Number("Rating", a.solver.rating()), render.Word("Change", fmt.Sprintf("%+d", a.ratingChange)),
		render.Number("Streak", a.solver.Streak), render.Number("Best", a.solver.BestStreak))
}
