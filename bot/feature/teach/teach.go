// Package teach explains the bot and its games: help, the rules, questions, lessons and /why.
package teach

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/store"
)

// Feature declares the package's commands, buttons, links and records. It also answers words that are no command.
func Feature() action.Feature {
	t := tutor{newRecent()}
	return action.Feature{
		Commands: []action.Command{
			{Name: "learn", Order: 3, Menus: action.Everywhere, Private: true, Run: t.learnCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				action.GameOption, {Name: "lesson", SuggestFor: suggestLessons},
			}},
			{Name: command.Rules, Order: 4, Menus: action.Everywhere, Private: true, Run: t.rulesCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				action.RulesetOption, {Name: "question", SuggestFor: suggestTopics},
			}},
			{Name: command.Help, Order: 6, Menus: action.Everywhere, Private: true, Run: t.helpCommand, ReadOnly: true, Anonymous: true, Options: []action.Option{
				{Name: "command", SuggestFor: suggestCommands},
			}},
			{Name: command.Why, Section: action.Studying, Order: 1, Private: true, Run: t.whyCommand, ReadOnly: true, Options: []action.Option{action.HoleOption, action.NumberOption}},
			{Name: command.Start, Section: action.More, Order: 5, Private: true, Run: startCommand, ReadsAnyWords: true, Anonymous: true},
		},
		Buttons: map[press.Verb]action.Button{
			press.Rules: {Run: rulesButton, ReadOnly: true},
			press.Learn: {Run: t.learnButton, ReadOnly: true},
		},
		Links:        map[startlink.Kind]action.LinkFunc{startlink.Why: whyLink},
		Events:       map[chat.EventKind]func(*action.Request){chat.Joined: greetGroup},
		Records:      []store.Records{store.PerPlayer(learners)},
		Unrecognised: t.unrecognised,
	}
}
