package study

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
)

const (
	// verbRated sends a game's next rated puzzle in a new message.
	verbRated press.Verb = "rated"
	// verbNext puts it in place of the pressed one.
	verbNext press.Verb = "next"
	// verbSolve plays a move of a rated puzzle: "game:number:moves so far:hole".
	// Without the hole, it shows the position again.
	verbSolve press.Verb = "solve"
)

func newNextButton(v render.Voice, verb press.Verb, game engine.Ruleset) chat.Button {
	return press.Button(v.Label("solver.next"), verb, game.Name())
}

func ratedButton(r *action.Request, d press.Data) error {
	game, err := engine.ParseRuleset(d.Arg)
	if err != nil {
		return r.RefuseButton()
	}
	if d.Verb == verbNext {
		return setRated(r, game, r.Replace)
	}
	return sendRated(r, game)
}

// linkName leaves out the hyphens of a game's name, which a link does not keep.
func linkName(game engine.Ruleset) string { return strings.ReplaceAll(game.Name(), "-", "") }

// linkedGame returns the game of a [linkName], or zero.
func linkedGame(name string) engine.Ruleset {
	for _, game := range engine.Games() {
		if linkName(game) == name {
			return game
		}
	}
	return engine.Ruleset{}
}

func ratedLink(r *action.Request, link startlink.Link) error {
	if game := linkedGame(link.Arg); !game.IsZero() {
		return sendRated(r, game)
	}
	return r.RefuseGame(link.Arg)
}

// sendRated keeps the puzzle private, since its buttons rewrite it.
func sendRated(r *action.Request, game engine.Ruleset) error {
	if r.Pressed() && !r.Can.ReplyPrivately {
		r.Tell(r.Voice.Say("solver.sent"))
	}
	return setRated(r, game, func(m chat.Message) { r.ReplyPrivate(m, startlink.Link{Kind: startlink.Puzzle, Arg: linkName(game)}) })
}

func setRated(r *action.Request, game engine.Ruleset, send func(chat.Message)) error {
	if !r.FromPerson() {
		return r.Refuse("refuse.anonymous")
	}
	s := solverAt(r.Tx.Solver(r.Who.ID), game)
	p, err := s.next()
	if err != nil {
		return err
	}
	r.Tx.SaveSolver(r.Who.ID, s.record())
	showAttempt(r, s, render.Attempt{Puzzle: p, Game: p.Solution.Rewind(s.Played), From: s.Played}, send)
	return nil
}

var solveArg = regexp.MustCompile(`^([^:]+):(\d{1,6}):(\d{1,3}):([a-z]?)$`)

// solveButton rates only a move at the place that the asker's open puzzle has reached.
// Any other, such as a second try or a double tap, is practice.
func solveButton(r *action.Request, d press.Data) error {
	found := solveArg.FindStringSubmatch(d.Arg)
	if found == nil {
		return r.RefuseButton()
	}
	game, _ := engine.ParseRuleset(found[1])
	number, _ := strconv.Atoi(found[2]) // both are a few digits
	played, _ := strconv.Atoi(found[3])
	p, ok := puzzle.RatedOf(game, number)
	if !ok || played >= p.Solution.Len() || p.Solution.Rewind(played).Position().Turn() != engine.South {
		return r.RefuseButton()
	}
	s := solverAt(r.Tx.Solver(r.Who.ID), game)
	a := render.Attempt{Puzzle: p, Game: p.Solution.Rewind(played), From: played, Practice: s.Open != number}
	if found[4] != "" {
		after, err := playAnswer(r, a.Game, engine.Move(found[4][0]-'a'))
		if err != nil {
			return err
		}
		a.Game, a.Wrong = followSolution(p, after)
		if !a.Practice && s.Played == played {
			before := s.rating()
			if s.Played = a.Game.Len(); a.Wrong || a.Solved() {
				s.finish(p, !a.Wrong)
			}
			a.Change = s.rating() - before
			r.Tx.SaveSolver(r.Who.ID, s.record())
		}
	}
	showAttempt(r, s, a, r.Replace)
	return nil
}

// followSolution adds north's answer to g, unless g's last move was wrong.
func followSolution(p puzzle.Rated, g engine.Game) (_ engine.Game, wrong bool) {
	last := g.Len() - 1
	if g.Traces(last)[0].Move != p.Solution.Traces(last)[0].Move {
		return g, true
	}
	for g.Len() < p.Solution.Len() && g.Position().Turn() == engine.North {
		g = p.Solution.Rewind(g.Len() + 1)
	}
	return g, false
}

func showAttempt(r *action.Request, s solver, a render.Attempt, send func(chat.Message)) {
	a.Rating, a.Streak, a.BestStreak = s.rating(), s.Streak, s.BestStreak
	style, pictured := r.OwnStyle(), r.WantsPictures()
	send(chat.Message{Text: r.Voice.Attempt(a, style), Buttons: attemptButtons(r, a), Private: true})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		shown := a
		if a.Wrong {
			shown.Game = r.Computer.Refute(ctx, r.Who.ID, a.Game)
			m.Text = r.Voice.Attempt(shown, style)
		}
		if pictured {
			m = r.Renderer.WithDiagram(ctx, m, r.Voice.AttemptDiagram(shown), r.Voice.Attempt(shown, render.Counts))
		}
		return m
	})
}

func attemptButtons(r *action.Request, a render.Attempt) [][]chat.Button {
	game := a.Game.Ruleset()
	solve := func(label string, played int, hole string) chat.Button {
		return press.Button(label, verbSolve, fmt.Sprintf("%s:%d:%d:%s", game.Name(), a.Puzzle.Number, played, hole))
	}
	next := newNextButton(r.Voice, verbNext, game)
	switch {
	case a.Wrong:
		return [][]chat.Button{{solve(r.Voice.Label("solver.retry"), a.From, ""), next}}
	case a.Solved():
		return [][]chat.Button{{next}}
	}
	holes := boards.HoleRow(a.Game, func(label, hole string) chat.Button { return solve(label, a.Game.Len(), hole) })
	r.ExpectHole(holes)
	if a.Practice {
		return [][]chat.Button{holes, {next}}
	}
	return [][]chat.Button{holes}
}
