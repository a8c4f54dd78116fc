package puzzle

import (
	"cmp"
	"context"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
)

// page is a message about a puzzle: a heading, the board with the solver's row below, and words under that.
type page struct {
	render.Voice
	heading chat.Text
	goal    puzzle.Goal
	// game starts at the puzzle's position.
	game  engine.Game
	names render.Names
	below chat.Text
}

// pageOf starts the page of a listed puzzle.
func pageOf(v render.Voice, p puzzle.Puzzle, heading render.Key) page {
	title := v.Say(heading, render.Word("Game", v.Title(p.Line.Ruleset())), render.Number("Number", p.Number), render.Number("Rating", p.Rating))
	return page{Voice: v, heading: title, goal: p.Goal, game: p.Start(), names: v.Sides()}
}

// showing returns the page at another position, with these lines under the board.
func (p page) showing(g engine.Game, lines ...chat.Text) page {
	p.game, p.below = g, render.Join("\n", lines...)
	return p
}

func (p page) text(style render.Style) chat.Text {
	return render.Join("\n\n", render.Join("\n", p.heading, p.BoardAfter(style, p.game, p.names, puzzle.Solver(p.game))), p.below)
}

func (p page) diagram() render.Diagram {
	d := p.Diagram(p.game, p.names)
	d.Bottom, d.ShowsLast = puzzle.Solver(p.game), p.game.Len() > 0
	return d
}

// send gives the page to post. If finish is set, it makes the final page after the transaction.
func (p page) send(r *action.Request, post func(chat.Message), buttons [][]chat.Button, finish func(context.Context) page) {
	style, pictured := r.OwnStyle(), r.WantsPictures()
	post(chat.Message{Text: p.text(style), Buttons: buttons, Private: true})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		if finish != nil {
			p = finish(ctx)
			m.Text = p.text(style)
		}
		if pictured {
			m = r.Renderer.WithDiagram(ctx, m, p.diagram(), p.text(render.Counts))
		}
		return m
	})
}

func (p page) opponent() render.Arg {
	return render.With("Opponent", p.names[puzzle.Solver(p.game).Other()])
}

// task says what is still to do in g, where the solver is to move.
func (p page) task(g engine.Game) chat.Text {
	bySign := func(n int, below, zero, above render.Key) (render.Key, render.Arg) {
		return [...]render.Key{below, zero, above}[cmp.Compare(n, 0)+1], render.Count(max(n, -n))
	}
	if p.goal.Turns > 0 {
		gain, turns := p.goal.Left(g)
		key, count := bySign(gain, "goal.lose_little", "goal.keep_up", "goal.gain")
		stone, stones := p.Stones(g.Ruleset())
		return p.Say(key, count, stone, stones, p.opponent(), render.With("When", p.Say("goal.when", render.Count(turns), p.opponent())))
	}
	key, count := bySign(p.goal.Lead, "goal.behind", "goal.level", "goal.ahead")
	switch {
	case g.Ruleset().HasRounds():
		return render.Join(" ", p.Say(key, count), p.Say("goal.this_round"))
	case p.goal == puzzle.Win:
		key = "goal.win"
	case p.goal.Lead == 0:
		key = "goal.draw"
	}
	return p.Say(key, count)
}

// idea names and explains the theme of a line, if it has one.
func (p page) idea(line engine.Game) chat.Text {
	theme := puzzle.ThemeOf(line)
	if theme == puzzle.NoTheme {
		return nil
	}
	return p.Say(render.Key("idea."+theme), p.opponent())
}

// moves lists those of g from an index on, if they are several, with what each turn wins. It adds the result, if they settle that.
func (p page) moves(key render.Key, g engine.Game, from int) (text chat.Text) {
	if g.Len() > from+1 {
		var turns []chat.Text
		for _, t := range p.Turns(g, from, p.names) {
			turn := render.Key("solver.turn")
			if t.Won() > 0 {
				turn = "solver.winning_turn"
			}
			told := p.Say(turn, t.Name(), t.Holes(), render.Number("Won", t.Won()))
			if len(t) > 1 && !g.Ruleset().SowsStores() {
				told = p.Say("solver.with_passes", render.With("Turn", told))
			}
			turns = append(turns, told)
		}
		text = p.Say(key, render.With("Line", render.Join(" · ", turns...)))
	}
	end, solver := g.Position(), puzzle.Solver(g)
	switch own := render.Number("Own", end.Won(solver)); {
	case end.Phase() == engine.Over:
		return render.Join(" ", text, p.Say("solver.ends", own, render.Number("Theirs", end.Won(solver.Other()))))
	case p.goal == puzzle.Win && p.goal.Reached(g) && !g.Ruleset().HasRounds():
		return render.Join(" ", text, p.Say("solver.decided", own))
	}
	return text
}

// solution tells the idea of a line that reaches the goal, and its moves.
func (p page) solution(line engine.Game) chat.Text {
	return render.Join("\n", p.idea(line), p.moves("solver.solution", line, 0))
}

// inDialog is [page.moves] for a whole line, after an introduction. It leaves out the last moves if a dialog has no room for them.
func (p page) inDialog(intro chat.Text, key render.Key, line engine.Game) chat.Text {
	text := render.Join("\n", intro, p.moves(key, line, 0))
	for moves := line.Len() - 1; moves > 0 && render.Length(text) > chat.MaxNotice; moves-- {
		text = render.Join("\n", intro, p.moves("solver.start", line.Rewind(moves), 0))
	}
	return text
}

// refuted returns the page at the end of line, whose move at an index was wrong.
func (p page) refuted(line engine.Game, wrong int, standing chat.Text) page {
	verdict := p.Say("solver.wrong", render.Hole("Hole", line.Move(wrong)), p.opponent())
	before, solver := line.Rewind(wrong), puzzle.Solver(line)
	var sums chat.Text
	if p.goal.Turns > 0 && line.Len() > wrong+1 && line.Position().Phase() == engine.Playing {
		won := func(side engine.Side) int { return line.Position().Won(side) - before.Position().Won(side) }
		sums = p.Say("solver.sums", render.Number("Own", won(solver)), render.Number("Theirs", won(solver.Other())), p.opponent())
	}
	return p.showing(line, p.task(before), render.Join(" ", verdict, p.moves("solver.line", line, wrong), sums), standing)
}
