// Package seek pairs people who want a game against anybody, nearest in rating first.
package seek

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// verbSeek and verbAgreeToSeek take a [press.Proposal]. The second stands only under the notice about names.
	verbSeek        press.Verb = "seek"
	verbAgreeToSeek press.Verb = "seek!"
	// verbDraftSeek takes one whose rules are the picker's draft.
	verbDraftSeek press.Verb = "seek?"
	verbOpenSeeks press.Verb = "seeks"
	// verbTake and verbStopSeeking take a seek's number.
	verbTake        press.Verb = "take"
	verbStopSeeking press.Verb = "unseek"
)

// Feature declares the package's command, buttons, link, job, card and hooks.
// off is set if the operator allows no games with strangers.
func Feature(off bool) action.Feature {
	return action.Feature{
		Commands: []action.Command{{
			Name: command.Seek, Section: action.Starting, Order: 7, Menus: chat.PrivateMenu, Run: seekCommand, Off: off,
			Keywords: []render.Key{"input.confirm"}, Options: []action.Option{action.RulesetOption, action.TimeOption, {Name: "open", Kind: chat.Switch}},
		}},
		Buttons: map[press.Verb]action.Button{
			verbDraftSeek:   {Run: action.OnProposal(draftSeekButton), ReadOnly: true},
			verbSeek:        {Run: seekButton(false)},
			verbAgreeToSeek: {Run: seekButton(true)},
			verbOpenSeeks:   {Run: openSeeksPressed, ReadOnly: true},
			verbTake:        {Run: takeButton},
			verbStopSeeking: {Run: stopSeekingButton},
		},
		Links:    map[startlink.Kind]action.LinkFunc{startlink.Seek: seekLink},
		Jobs:     map[store.JobName]jobs.Func{timerJob: seekTimer(off)},
		Subjects: map[store.SubjectKind]action.Reader{seekKind: readSeek},
		Records:  records,
		OnCancel: cancelSeek,
		OnBan:    endBanned,
		// Otherwise the seek could be paired, and its player never shown the game.
		OnUnreachable: endUnreachable,
	}
}
