// Package puzzle sets puzzles and judges the answers: the day's puzzle, rated puzzles, a chat's daily post, and a player's own slips.
package puzzle

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/store"
)

// Feature declares the package's command, buttons, links and daily post.
func Feature() action.Feature {
	return action.Feature{
		Commands: []action.Command{
			{Name: command.Puzzle, Section: action.Studying, Order: 5, Menus: chat.PrivateMenu, Run: puzzleCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				action.GameOption, {Name: "hole", SuggestFor: suggestAnswers}, {Name: "next", Kind: chat.Switch},
			}},
		},
		Buttons: map[press.Verb]action.Button{
			verbPuzzleOf: {Run: puzzleOfButton, ReadOnly: true},
			verbPuzzle:   {Run: puzzleAnswerButton, ReadOnly: true},
			verbRated:    {Run: ratedButton},
			verbNext:     {Run: ratedButton},
			verbDaily:    {Run: dailyButton},
			verbStep:     {Run: showStep, ReadOnly: true},
			press.Slip:   {Run: action.OnGame(slipButton), ReadOnly: true},
			verbSolve:    {Run: solveButton},
		},
		Links:    map[startlink.Kind]action.LinkFunc{startlink.Puzzle: ratedLink, startlink.Answer: answerLink},
		Jobs:     map[store.JobName]jobs.Func{dailyJob: postDaily},
		Subjects: map[store.SubjectKind]action.Reader{dailyKind: readDaily},
		Records:  []store.Records{store.PerPlayer(solvers), dailyRecords},
		Daily:    dailySetting{},
		OnBan:    stopOwnDaily,
	}
}
