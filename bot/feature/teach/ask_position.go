package teach

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/feature/teach/position"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// gameAskedOf returns the game whose position a question is about: the one indicated or followed up, or else the latest
// of the asker's that are running, their last, or the latest of the chat's.
func gameAskedOf(r *action.Request, q query, named []engine.Ruleset, args typed.Args) (store.Game, bool) {
	if g, ok, _ := r.Indicated(args); ok {
		return g, hasBoard(g)
	}
	games := action.Keep(r.GamesHere(), r.Playing)
	if latest, ok := r.Latest(); ok && len(games) == 0 {
		games = append(games, latest)
	}
	if !slices.ContainsFunc(games, r.Playing) {
		games = append(games, r.Tx.RunningIn(r.Event.Chat)...)
	}
	games = action.Keep(games, hasBoard, func(g store.Game) bool {
		return len(named) == 0 || strings.HasPrefix(g.Game.Ruleset().Name(), named[0].Name())
	})
	if followed := action.Keep(games, func(g store.Game) bool { return g.ID == q.position }); len(followed) > 0 {
		games = followed
	}
	if len(games) == 0 {
		return store.Game{}, false
	}
	return slices.MaxFunc(games, func(a, b store.Game) int { return a.Changed.Compare(b.Changed) }), true
}

func hasBoard(g store.Game) bool { return !g.IsChallenge() && !g.Game.IsZero() }

// answerPosition tells what follows from the rules in any game, and advice only where hints are allowed.
// It reports false for a question on the last move, if there has been none.
func answerPosition(r *action.Request, g store.Game, q query) (bool, error) {
	r.Concerns(g)
	subject := position.Subject(q.subject)
	var declined chat.Text
	if subject.IsAdvice() && !g.AllowsHints() && g.Stage == match.Playing {
		declined = r.Voice.Say("told.no_advice", action.GameID(g.ID))
	}
	switch {
	case subject == position.Best && len(q.details.Holes) > 0:
		// "Should I play C?" is told what C would do.
		subject = position.Preview
	case declined != nil:
		return true, action.Refusal(declined)
	case subject == position.Best:
		return true, r.Perform(command.Hint, typed.Args{Game: g.ID, HasGame: true})
	case subject.IsAdvice():
		if err := r.AdviceGuard().Check(g.Game); err != nil {
			return true, r.RefuseAdvice(err)
		}
	}
	text, ok := position.Answer(r.Voice, g.Match, position.Asked{
		By: r.Who.ID, Subject: subject, Text: q.text, Details: q.details, YesNo: q.form == render.Whether,
		Threats: g.AllowsHints() && r.AdviceGuard().Check(g.Game) == nil,
	})
	if !ok && subject.Rule() != "" {
		return false, nil
	}
	if !r.Playing(g) || len(action.Keep(r.GamesHere(), r.Playing)) > 1 {
		text = render.Join("\n", text, r.List([]store.Game{g}))
	}
	var row []chat.Button
	if subject == position.Last && g.Game.Len() > 0 {
		row = append(row, press.Call{Command: command.Why, Game: g.ID}.Button(r.Voice.Label("told.step_by_step")))
	}
	r.LeadBack(g)
	r.ReplyEphemeral(render.Join("\n", declined, text), boards.Rows(row, boards.MaxPerRow)...)
	return true, nil
}
