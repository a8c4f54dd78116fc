package study

import (
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/computer"
	"mancalabot/render"
)

// guardOf returns the asker's guard, for advice that takes no search, such as a verdict that is already known.
func guardOf(r *action.Request) computer.Guard { return computer.GuardOf(r.Tx.Tx, r.Who.ID) }

// whyNoAdvice words an error of the coach or of its guard.
func whyNoAdvice(v render.Voice, err error) chat.Text {
	if guarded, ok := errors.AsType[computer.GuardedError](err); ok {
		return v.Say("study.silent", action.GameID(guarded.Game))
	}
	return v.Say("coach.busy")
}

func refuseAdvice(r *action.Request, err error) error {
	return action.Refusal(whyNoAdvice(r.Voice, err))
}
