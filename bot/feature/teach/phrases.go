package teach

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/phrase"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// answerPhrase does what plain words ask for in a private chat.
func answerPhrase(r *action.Request, args typed.Args) error {
	d := phrase.Decide(args.Raw)
	if d.OtherNumber != 0 && d.Intent != phrase.None && d.Intent != phrase.Question {
		return r.Explain(typed.Clash{fmt.Sprint("#", d.OtherNumber), fmt.Sprint("#", d.Number)})
	}
	meant := typed.FromWords(d.Words)
	meant.Game, meant.HasGame = d.Number, d.HasNumber
	switch d.Intent {
	case phrase.None:
		return offerGuesses(r, d, args)
	case phrase.Question:
		return answerQuery(r, parseRulesQuery(args), args)
	case phrase.Intent(command.Rules):
		return r.Perform(command.Rules, meant)
	case phrase.Greet:
		return r.Perform(command.Start, typed.Args{})
	case phrase.Thanks, phrase.Bye:
		r.Tell(r.Voice.Say(render.Key("phrase." + d.Intent)))
		return nil
	case phrase.Yes, phrase.No:
		return answerYesOrNo(r, d.Intent == phrase.Yes)
	case phrase.Intent(command.Settings):
		if slices.Contains(d.Words, "quiet") {
			// Quiet hours and their zone are read from the text as it was typed.
			meant.Raw = args.Raw
		}
	}
	name := command.Name(d.Intent)
	c, isCommand := r.Registry.Command(string(name))
	if !isCommand || c.Takes(chat.GameNumber) {
		var err error
		if meant, err = withNamedGame(r, meant, d.Game); err != nil {
			return err
		}
	}
	switch d.Intent {
	case phrase.Turn, phrase.Score:
		return tellStanding(r, meant, d.Intent)
	case phrase.Move:
		return answerMove(r, meant, d.Tentative)
	}
	if slices.Contains(irreversible, name) || d.Tentative && !c.ReadOnly && !slices.Contains(selfConfirming, name) {
		return askFirst(r, name, meant)
	}
	return r.Perform(name, meant)
}

var (
	// irreversible are the commands that cannot be taken back, and do not ask for confirmation.
	irreversible = []command.Name{command.Abort, command.Claim, command.Cancel, command.Decline}
	// selfConfirming are those that do ask.
	selfConfirming = []command.Name{command.Resign, command.Forget}
)

// withNamedGame has "resign the oware game" mean the asker's game of Oware, and no other.
func withNamedGame(r *action.Request, args typed.Args, name []string) (typed.Args, error) {
	rules, _ := typed.NamedRuleset(name)
	if rules.IsZero() || args.HasGame {
		return args, nil
	}
	games := r.GamesHere()
	if latest, ok := r.Latest(); ok {
		games = append(games, latest)
	}
	named := action.Keep(games, func(g store.Game) bool { return !g.Game.IsZero() && g.Game.Ruleset().Name() == rules.Name() })
	switch {
	case len(named) == 0 && len(games) > 0:
		return args, r.Refuse("phrase.no_such_game", render.Word("Game", r.Voice.Title(rules)))
	case len(named) == 1:
		args.Game, args.HasGame = named[0].ID, true
	}
	return args, nil
}

// askFirst offers a command as a button, which "yes" presses. It names the game, if only one is at hand.
func askFirst(r *action.Request, name command.Name, args typed.Args) error {
	call := press.Call{Command: name, Words: strings.Fields(args.Raw), Game: args.Game}
	ask := r.Voice.Say("phrase.ask", render.With("Does", r.Voice.Say(render.Key("command."+name))))
	if slices.Contains(irreversible, name) {
		games := r.GamesHere()
		if g, ok, err := r.Indicated(args); err != nil {
			return err
		} else if ok {
			games = []store.Game{g}
		}
		if len(games) == 1 {
			call.Game, ask = games[0].ID, render.Join("\n", ask, r.List(games))
		}
	}
	return action.Question(ask, []chat.Button{call.Button(r.Voice.Label("phrase.go_ahead"))})
}

// answerMove plays the hole of a phrase, after asking if the phrase leaves any doubt.
func answerMove(r *action.Request, args typed.Args, tentative bool) error {
	letter, ok := args.Letter()
	switch {
	case !ok && len(args.Words) > 1:
		// In "c 3" the number is no game's.
		return r.Refuse("phrase.one_hole")
	case !ok:
		return r.Perform(command.Move, args)
	case !tentative:
		return answerHole(r, args, letter)
	}
	hole := render.Word("Hole", strings.ToUpper(args.Raw))
	button := chat.Button{Label: r.Voice.Label("answer.play", hole), Data: r.Prompt().Hole + args.Raw}
	if r.Prompt().Hole == "" || args.HasGame {
		call := press.Call{Command: command.Move, Words: args.Words, Game: args.Game}
		if games := action.Keep(r.GamesHere(), r.MyTurn); len(games) == 1 && !args.HasGame {
			call.Game, call.Rev = games[0].ID, games[0].Rev
		}
		button = call.Button(button.Label)
	}
	return action.Question(r.Voice.Say("phrase.ask_move", hole), []chat.Button{button})
}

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
