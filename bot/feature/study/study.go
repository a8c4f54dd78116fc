// Package study helps people to get better: the study board, planned replies, posted positions, past games, hints and reviews.
package study

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/render"
	"mancalabot/store"
)

// Feature declares the package's commands, buttons, links and hook.
func Feature() action.Feature {
	number := []action.Option{action.NumberOption}
	return action.Feature{
		Commands: []action.Command{
			{Name: command.Hint, Section: action.Studying, Order: 3, Run: hintCommand, Private: true, ReadOnly: true, Options: number},
			{Name: "review", Section: action.Studying, Order: 4, Run: reviewCommand, Private: true, ReadOnly: true, Options: number},
			{Name: command.Study, Section: action.Studying, Order: 6, Run: studyCommand, RunFile: studyFile, TakesRecord: true, Private: true, ReadOnly: true, Options: []action.Option{
				action.NumberOption, {Name: "move", About: "study.option_move"}, {Name: "record"}, {Name: "file", Kind: chat.Attachment},
			}},
			{Name: "export", Section: action.More, Order: 2, Run: exportCommand, Private: true, ReadOnly: true, Keywords: []render.Key{"input.ogn"},
				Options: []action.Option{action.NumberOption, ognOption}},
		},
		Buttons: map[press.Verb]action.Button{
			press.Hint:     {Run: action.OnGame(action.Pressed(hint)), ReadOnly: true},
			press.Review:   {Run: action.OnGame(action.Pressed(review)), ReadOnly: true},
			press.Study:    {Run: action.OnGame(openButton), ReadOnly: true},
			verbStep:       {Run: onBoard(step), ReadOnly: true},
			verbTry:        {Run: onBoard(try), ReadOnly: true},
			verbJump:       {Run: onBoard(jump), ReadOnly: true},
			verbUse:        {Run: onBoard(use)},
			press.History:  {Run: historyButton, ReadOnly: true},
			verbPosted:     {Run: postedButton, ReadOnly: true},
			verbPostedBare: {Run: barePostedButton, ReadOnly: true},
		},
		Links: map[startlink.Kind]action.LinkFunc{
			startlink.Hint: action.Linked(hint), startlink.Study: studyLink, startlink.History: historyLink,
		},
		OnWords: followJump,
		Records: []store.Records{store.PerPlayer(studies)},
		Hooks:   play.Hooks{FollowUp: playPlans},
	}
}
