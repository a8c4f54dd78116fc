package teach

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// answerPrompt takes "yes" or "no" for the answer to the last question, and reports whether it did.
func answerPrompt(r *action.Request, yes bool) (bool, error) {
	p := r.Prompt()
	switch {
	case yes && p.Yes != "":
		return true, r.Follow(p.Yes)
	case !yes && p.No != "":
		return true, r.Follow(p.No)
	case !yes && p.Yes != "":
		r.Tell(r.Voice.Say("answer.never_mind"))
		return true, nil
	}
	return false, nil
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
		return r.Perform("move", args)
	}
	games := action.Keep(r.AtHand(), r.MyTurn)
	newer := func(g store.Game) bool { return g.Changed.After(p.At) }
	switch {
	case p.Hole != "" && !slices.ContainsFunc(games, newer):
		return r.Follow(p.Hole + hole)
	case len(games) == 0:
		return r.Perform("move", args)
	}
	name := render.Word("Hole", strings.ToUpper(hole))
	var rows [][]chat.Button
	for _, g := range games[:min(len(games), 3)] {
		move := press.Call{Command: "move", Words: []string{hole}, Game: g.ID, Rev: g.Rev}
		rows = append(rows, []chat.Button{move.Button(r.Voice.Label("answer.in_game", name, action.GameID(g.ID)))})
	}
	if p.Hole == "" {
		return action.Question(r.Voice.Say("answer.which_board_group", name), rows...)
	}
	rows = append(rows, []chat.Button{{Label: r.Voice.Label("answer.in_exercise", name), Data: p.Hole + hole}})
	return action.Question(r.Voice.Say("answer.which_board", name), rows...)
}
