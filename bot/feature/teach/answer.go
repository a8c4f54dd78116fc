package teach

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// answerYesOrNo answers the last question or, with none, an offer or challenge that awaits the asker.
func answerYesOrNo(r *action.Request, yes bool) error {
	p := r.Prompt()
	switch waiting := action.Keep(r.GamesHere(), action.Either(r.OfferedTo, r.MayAccept)); {
	case yes && p.Yes != "":
		return r.Follow(p.Yes)
	case !yes && p.No != "":
		return r.Follow(p.No)
	case !yes && p.Yes != "":
		r.Tell(r.Voice.Say("answer.never_mind"))
		return nil
	case len(waiting) == 0:
		return action.Question(r.Voice.Say("phrase.nothing_asked"), greeting(r).Buttons...)
	case yes:
		return r.Perform(command.Accept, typed.Args{})
	}
	return r.Perform(command.Decline, typed.Args{})
}

// answerHole plays a bare letter on what is on the screen: a lesson, a puzzle or a game. If that is unclear, it asks.
func answerHole(r *action.Request, args typed.Args, letter byte) error {
	p, hole := r.Prompt(), string(letter)
	_, indicated, err := r.Indicated(args)
	if err != nil {
		return err
	}
	// In a group the letter is a reply, and here to something that is no live board.
	underOther := !r.InOwnChat() && r.Event.ReplyTo != nil
	if indicated || p.Hole == "" && !underOther {
		return r.Perform(command.Move, args)
	}
	games := action.Keep(r.GamesHere(), r.MyTurn)
	newer := func(g store.Game) bool { return g.Changed.After(p.At) }
	switch {
	case p.Hole != "" && !slices.ContainsFunc(games, newer):
		return r.Follow(p.Hole + hole)
	case len(games) == 0:
		return r.Perform(command.Move, args)
	}
	name := render.Word("Hole", strings.ToUpper(hole))
	var rows [][]chat.Button
	for _, g := range games[:min(len(games), 3)] {
		move := press.Call{Command: command.Move, Words: []string{hole}, Game: g.ID, Rev: g.Rev}
		rows = append(rows, []chat.Button{move.Button(r.Voice.Label("answer.in_game", name, action.GameID(g.ID)))})
	}
	if p.Hole == "" {
		return action.Question(r.Voice.Say("answer.which_board_group", name), rows...)
	}
	rows = append(rows, []chat.Button{{Label: r.Voice.Label("answer.in_exercise", name), Data: p.Hole + hole}})
	return action.Question(r.Voice.Say("answer.which_board", name), rows...)
}
