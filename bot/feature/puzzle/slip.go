package puzzle

import (
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/computer"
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
	if !ok || g.Stage != match.Ended || slip.Ply >= g.Game.Len() || !computer.AwaitsSowing(before) {
		return r.RefuseButton()
	}
	v, start := r.Voice, before.FromHere()
	p := page{Voice: v, goal: slip.Goal, game: start, names: v.Names(g.Match), heading: v.Say("slip.heading",
		render.Word("Game", v.Title(start.Ruleset())), action.GameID(g.ID), render.Number("Move", slip.Ply+1))}
	if hole, ok := press.ParseHole(pressed); ok {
		return judgeSlip(r, p, slip, hole, "solver.solved")
	}
	if answers := slices.Collect(slip.Answers.All()); pressed == press.RevealSlip && len(answers) > 0 {
		return judgeSlip(r, p, slip, answers[0], "slip.answer")
	}
	side, holes, post := puzzle.Solver(start), boards.HoleRow(start, slip.Button), r.Reply
	if pressed == press.RetrySlip {
		post = r.Replace
	}
	r.ExpectHole(holes)
	task := v.Say("slip.task", render.With("Name", p.names[side]), render.Hole("Played", g.Game.Move(slip.Ply)))
	p.showing(start, task, p.task(start)).send(r, post, [][]chat.Button{render.FromSide(side, holes)}, nil)
	return nil
}

// judgeSlip rewrites the puzzle's page with what follows a hole. ifRight introduces a right one.
func judgeSlip(r *action.Request, p page, slip press.SlipPuzzle, hole engine.Move, ifRight render.Key) error {
	after, err := r.TryAnswer(p.game, hole)
	if err != nil {
		return err
	}
	v, right := r.Voice, slip.Answers.Has(hole)
	verdict := func(line engine.Game) page {
		if right {
			return p.showing(after, v.Say(ifRight, render.Hole("Hole", hole)), p.solution(line))
		}
		return p.refuted(line, 0, nil)
	}
	row := []chat.Button{press.Cursor{Game: slip.Game, Ply: slip.Ply}.Button(v.Label("study.button.open"), press.Study, "")}
	if !right {
		row = []chat.Button{slip.Button(v.Label("solver.retry"), press.RetrySlip), slip.Button(v.Label("solver.show"), press.RevealSlip)}
	}
	verdict(after).send(r, r.Replace, [][]chat.Button{row}, func(ctx context.Context) page {
		return verdict(r.Computer.PlayOn(ctx, r.Who.ID, slip.Goal, after, right))
	})
	return nil
}
