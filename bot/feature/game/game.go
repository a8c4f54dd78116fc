// Package game is a game in progress: moves, offers, resigning, timers, and boards on request.
package game

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Feature declares the package's commands, buttons, links, jobs and hooks.
func Feature() action.Feature {
	number := []action.Option{action.NumberOption}
	hole := action.HoleOption
	hole.Required = true
	return action.Feature{
		Commands: []action.Command{
			{Name: command.Games, Order: 5, Menus: action.Everywhere, Private: true, Run: gamesCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				{Name: "all", Kind: chat.Switch}, {Name: "done", Kind: chat.Switch}, {Name: "page", Kind: chat.Words},
				{Name: "next", Kind: chat.Switch, About: "phrase.does.games_next"},
			}},
			{Name: command.Move, Section: action.Playing, Order: 1, Run: moveCommand, Options: []action.Option{hole, action.NumberOption}},
			{Name: command.Board, Section: action.Playing, Order: 2, Run: boardCommand, Keywords: boardKeywords, Anonymous: true, Options: []action.Option{
				action.NumberOption, {Name: "mine", Kind: chat.Switch},
				{Name: "private", Kind: chat.Switch}, {Name: "group", Kind: chat.Switch},
				{Name: "picture", Kind: chat.Switch}, {Name: "text", Kind: chat.Switch}, {Name: "emoji", Kind: chat.Switch}, {Name: "words", Kind: chat.Switch},
			}},
			{Name: command.Undo, Section: action.Playing, Order: 3, Run: offerCommand(match.Undo), Options: number},
			{Name: command.Draw, Section: action.Ending, Order: 1, Run: drawCommand, Keywords: []render.Key{"input.round"}, Options: number},
			{Name: command.Resign, Section: action.Ending, Order: 2, Run: resignCommand, Keywords: []render.Key{"input.confirm"}, Options: []action.Option{action.NumberOption, action.ConfirmOption}},
			{Name: command.EndRound, Section: action.Ending, Order: 3, Run: offerCommand(match.EndRound), Options: number},
			{Name: command.Claim, Section: action.Ending, Order: 4, Run: claimCommand, Options: number},
			{Name: command.Abort, Section: action.Ending, Order: 5, Menus: chat.AdminMenu, Run: abortCommand, Anonymous: true, Options: number},
			{Name: command.Watch, Section: action.Studying, Order: 2, Run: watchCommand, ReadOnly: true, Options: number},
		},
		Buttons: map[press.Verb]action.Button{
			press.Move:      {Run: action.OnGame(moveButton)},
			press.OwnMove:   {Run: action.OnGame(ownHoleButton)},
			press.Preview:   {Run: action.OnGame(action.Pressed(beginPreview))},
			press.Board:     {Run: action.OnGame(action.Pressed(showBoard))},
			press.ToPrivate: {Run: func(r *action.Request, _ press.Data) error { return moveAllToPrivate(r) }},
			press.More:      {Run: action.OnGame(action.Pressed(showMore)), ReadOnly: true},
			press.ToGroup:   {Run: action.OnGame(action.Pressed(moveToGroup))},
			verbFinished:    {Run: finishedButton, ReadOnly: true},
			verbPage:        {Run: pageButton, ReadOnly: true},
			verbSnapshot:    {Run: action.OnGame(snapshotButton), ReadOnly: true},
			press.Offer:     {Run: action.OnGame(offerButton)},
			press.Agree:     {Run: action.OnGame(agreeButton)},
			press.Refuse:    {Run: action.OnGame(refuseButton)},
			press.Claim:     {Run: action.OnGame(claimButton)},
			press.Resign:    {Run: action.OnGame(resignButton)},
			press.AskResign: {Run: writesAsGuest(action.OnGame(action.Pressed(askToResign))), ReadOnly: true},
			press.PlayOn:    {Run: writesAsGuest(action.OnGame(playOnButton)), ReadOnly: true},
		},
		Links: map[startlink.Kind]action.LinkFunc{
			startlink.Board:   action.Linked(showOwnView),
			startlink.Private: func(r *action.Request, _ startlink.Link) error { return moveAllToPrivate(r) },
		},
		Crowded: offerPrivateBoards,
		Jobs:    map[store.JobName]jobs.Func{store.GameTimer: fireTimer, discardJob: discard},
		Hooks:   play.Hooks{FollowUp: playForcedMoves, Ended: scheduleDiscard},
	}
}
