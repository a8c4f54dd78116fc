// Package study helps people to get better: the study board and planned replies, past games, hints, reviews and puzzles.
package study

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/render"
	"mancalabot/store"
)

// Feature declares the package's commands, buttons, links, hook and daily post.
func Feature() action.Feature {
	number := []action.Option{action.NumberOption}
	return action.Feature{
		Commands: []action.Command{
			{Name: "hint", Section: action.Studying, Order: 3, Run: hintCommand, Private: true, ReadOnly: true, Options: number},
			{Name: "review", Section: action.Studying, Order: 4, Run: reviewCommand, Private: true, ReadOnly: true, Options: number},
			{Name: command.Puzzle, Section: action.Studying, Order: 5, Menus: chat.PrivateMenu, Run: puzzleCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				action.GameOption, {Name: "hole", SuggestFor: suggestAnswers}, {Name: "next", Kind: chat.Switch},
			}},
			{Name: command.Study, Section: action.Studying, Order: 6, Run: studyCommand, RunFile: studyFile, TakesRecord: true, Private: true, ReadOnly: true, Options: []action.Option{
				action.NumberOption, {Name: "record"}, {Name: "file", Kind: chat.Attachment},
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
			verbUse:        {Run: onBoard(use)},
			press.History:  {Run: historyButton, ReadOnly: true},
			verbPosted:     {Run: postedButton, ReadOnly: true},
			verbPostedBare: {Run: barePostedButton, ReadOnly: true},
			verbPuzzleOf:   {Run: puzzleOfButton, ReadOnly: true},
			verbPuzzle:     {Run: puzzleAnswerButton, ReadOnly: true},
			verbRated:      {Run: ratedButton},
			verbNext:       {Run: ratedButton},
			verbDaily:      {Run: dailyButton},
			verbSolve:      {Run: solveButton},
		},
		Links: map[startlink.Kind]action.LinkFunc{
			startlink.Hint: action.Linked(hint), startlink.Study: studyLink, startlink.History: historyLink,
			startlink.Puzzle: ratedLink, startlink.Answer: answerLink,
		},
		Jobs:     map[store.JobName]jobs.Func{store.DailyJob: postDaily},
		Subjects: map[store.SubjectKind]action.Reader{store.DailyKind: readDaily},
		Hooks:    play.Hooks{FollowUp: playPlans},
		Daily:    dailySetting{},
	}
}
