package puzzle

import (
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
	"mancalabot/store"
)

// slipButton sets or judges the puzzle that a review has made of a slip.
func slipButton(r *action.Request, g store.Game, d press.Data) error {
	slip, pressed, ok := press.ParseSlipPuzzle(d)
	before := g.Game.Rewind(slip.Ply)
	if !ok || g.Stage != match.Ended || slip.Ply >= g.Game.Len() || len(before.LegalMoves()) == 0 {
		return r.RefuseButton()
	}
	v, start := r.Voice, before.FromHere()
	p := page{Voice: v, goal: slip.Goal, game: start, names: v.Names(g.Match), heading: v.Say("slip.heading",
		render.Word("Game", v.Title(start.Ruleset())), action.GameID(g.ID), render.Number("Move", slip.Ply+1))}
	hole, answered := press.ParseHole(pressed)
	praise := render.Key("solver.solved")
	if answers := slices.Collect(slip.Answers.All()); pressed == press.RevealSlip && len(answers) > 0 {
		hole, praise = answers[0], "slip.answer"
	} else if !answered {
		side := puzzle.Solver(start)
		holes := boards.HoleRow(start, slip.Button)
		r.ExpectHole(holes)
		post := r.Reply
		if pressed == press.RetrySlip {
			post = r.Replace
		}
		task := v.Say("slip.task", render.With("Name", p.names[side]), render.Hole("Played", g.Game.Rewind(slip.Ply + 1).Traces(slip.Ply)[0].Move))
		p.showing(start, task, p.task(start)).send(r, post, [][]chat.Button{render.FromSide(side, holes)}, nil)
		return nil
	}

	after, err := r.TryAnswer(start, hole)
	if err != nil {
		return err
	}
	right := slip.Answers.Has(hole)
	verdict := func(line engine.Game) page {
		if right {
			return p.showing(after, v.Say(praise, render.Hole("Hole", hole)), p.solution(line))
		}
		return p.refuted(line, 0, nil)
	}
	row := []chat.Button{press.Cursor{Game: g.ID, Ply: slip.Ply}.Button(v.Label("study.button.open"), press.Study, "")}
	if !right {
		row = []chat.Button{slip.Button(v.Label("solver.retry"), press.RetrySlip), slip.Button(v.Label("solver.show"), press.RevealSlip)}
	}
	verdict(after).send(r, r.Replace, [][]chat.Button{row}, func(ctx context.Context) page {
		return verdict(r.Computer.PlayOn(ctx, r.Who.ID, slip.Goal, after, right))
	})
	return nil
}
