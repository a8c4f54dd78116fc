package teach

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/phrase"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// offerGuesses answers words whose meaning is not sure.
func offerGuesses(r *action.Request, d phrase.Decision, args typed.Args) error {
	if d.Negated {
		return r.Refuse("answer.never_mind")
	}
	var rows [][]chat.Button
	for _, g := range d.Likely {
		if button, ok := guessButton(r, g, d); ok {
			rows = append(rows, []chat.Button{button})
		}
	}
	switch q := parseRulesQuery(args); {
	case len(rows) > 0 && len(d.Unknown) > 0:
		return action.Question(r.Voice.Say("phrase.unknown", render.Quoted("Word", strings.Join(d.Unknown, " "))), rows...)
	case len(rows) > 0:
		return action.Question(r.Voice.Say("phrase.unsure"), rows...)
	case q.Sure:
		return answerQuery(r, q, args)
	}
	return action.Question(r.Voice.Say("phrase.not_understood"), greeting(r).Buttons...)
}

// guessButton returns the button of a guess, if a command does it.
func guessButton(r *action.Request, g phrase.Guess, d phrase.Decision) (chat.Button, bool) {
	call := press.Call{Command: command.Name(g.Intent), Words: g.Words, Game: d.Number}
	if g.Intent == phrase.Turn || g.Intent == phrase.Score {
		call.Command = command.Board
	}
	if _, ok := r.Registry.Command(string(call.Command)); !ok {
		return chat.Button{}, false
	}
	if g.Intent == phrase.Move && len(g.Words) == 1 {
		return call.Button(r.Voice.Label("answer.play", render.Word("Hole", strings.ToUpper(g.Words[0])))), true
	}
	return call.Button(r.Voice.Label(render.Key("command." + call.Command))), true
}
