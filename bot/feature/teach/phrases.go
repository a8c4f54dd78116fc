package teach

import (
	"errors"
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/phrase"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
	"mancalabot/store"
)

// answerPhrase does what a sure phrase asks for in a private chat.
func answerPhrase(r *action.Request, d phrase.Decision) error {
	switch d.Intent {
	case phrase.Greet:
		return r.Perform(command.Start, typed.Args{})
	case phrase.Thanks, phrase.Bye:
		r.Tell(r.Voice.Say(render.Key("phrase." + d.Intent)))
		return nil
	case phrase.Yes, phrase.No:
		return answerYesOrNo(r, d.Intent == phrase.Yes)
	}
	if yes := r.Prompt().Yes; d.Confirms && !d.Tentative && !d.HasNumber && runs(yes, command.Name(d.Intent)) {
		return r.Follow(yes)
	}
	ask := d.Tentative && !confirmsItself(d.Guess) || isIrreversible(d.Guess) && hasObject(r, d.Intent)
	return performPhrase(r, d, ask)
}

// offerPhrase answers a phrase that replies to the bot in a group. It may be meant
// for somebody else there, so a command that changes anything is only offered.
func offerPhrase(r *action.Request, d phrase.Decision) error {
	if d.IsReply() {
		return nil
	}
	c, _ := r.Registry.Command(string(d.Intent))
	return performPhrase(r, d, !c.ReadOnly)
}

// performPhrase runs a phrase's command or, with ask, offers it as a button.
func performPhrase(r *action.Request, d phrase.Decision, ask bool) error {
	if d.OtherNumber != 0 {
		return r.Explain(typed.Clash{fmt.Sprint("#", d.OtherNumber), fmt.Sprint("#", d.Number)})
	}
	meant := typed.FromWords(commandWords(r, d))
	if d.HasNumber {
		meant.Game, meant.HasGame = d.Number, true
	}
	name := command.Name(d.Intent)
	if c, isCommand := r.Registry.Command(string(name)); !isCommand || c.Takes(chat.GameNumber) {
		var err error
		if meant, err = withNamedGame(r, meant, d.Game); err != nil {
			return err
		}
	}
	switch {
	case d.Intent == phrase.Turn, d.Intent == phrase.Score:
		return tellStanding(r, meant, d.Intent)
	case d.Intent == phrase.Move:
		return answerMove(r, meant, ask)
	case d.Does == "phrase.does.settings_quiet" && !hasHours(meant):
		return r.Refuse("phrase.quiet_hours")
	case ask:
		return askFirst(r, d.Guess, meant)
	}
	return r.Perform(name, meant)
}

// hasHours reports whether the arguments give a stretch of the day, with or without a zone.
func hasHours(args typed.Args) bool {
	_, _, err := typed.Hours(args.Raw)
	return !errors.Is(err, typed.ErrHours)
}

// isIrreversible reports whether a command cannot be taken back, and does not ask for confirmation.
func isIrreversible(g phrase.Guess) bool {
	return slices.Contains([]render.Key{"command.abort", "command.claim", "command.cancel", "command.decline"}, g.Does)
}

// hasObject reports whether there is an offer to decline or a challenge to cancel. If not, asking first would mislead.
func hasObject(r *action.Request, intent phrase.Intent) bool {
	switch command.Name(intent) {
	case command.Decline:
		return slices.ContainsFunc(r.GamesHere(), action.Either(r.OfferedTo, store.Game.IsChallenge))
	case command.Cancel:
		return slices.ContainsFunc(r.GamesHere(), store.Game.IsChallenge)
	}
	return true
}

// confirmsItself reports whether a command always asks before it acts.
func confirmsItself(g phrase.Guess) bool {
	return slices.Contains([]render.Key{"command.resign", "command.forget", "phrase.does.tournament_cancel"}, g.Does)
}

// runs reports whether a button's data is that of a command.
func runs(data string, name command.Name) bool {
	d, ok := press.Parse(data)
	return ok && (string(d.Verb) == string(name) || d.Verb == press.Do && press.ParseCall(d).Command == name)
}
