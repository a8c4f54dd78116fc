// Package settings keeps the settings of chats and of people.
package settings

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
)

const (
	verbStyle    press.Verb = "style"
	verbLanguage press.Verb = "language"
	// verbPreferences shows a person's own settings, and verbSwitch sets one: "auto=on".
	verbPreferences press.Verb = "habits"
	verbSwitch      press.Verb = "habit"
	// verbAway shows, begins or ends an absence.
	verbAway press.Verb = "away"
)

// Feature declares the package's commands, buttons, links and events.
func Feature() action.Feature {
	return action.Feature{
		Commands: []action.Command{
			{Name: command.Settings, Section: action.More, Order: 3, Menus: chat.PrivateMenu | chat.AdminMenu, Private: true, Run: settingsCommand, Anonymous: true, Options: []action.Option{
				{Name: "style", Suggest: suggestStyles, Closed: true}, {Name: "language", Suggest: suggestLanguages, Closed: true},
				{Name: "daily", Suggest: suggestDaily}, {Name: "my", Suggest: suggestPreferences},
			}},
		},
		Buttons: map[press.Verb]action.Button{
			verbStyle:       {Run: styleButton},
			verbLanguage:    {Run: languageButton},
			verbPreferences: {Run: func(r *action.Request, _ press.Data) error { return showPreferences(r) }, ReadOnly: true},
			verbSwitch:      {Run: switchButton},
			press.HideTips:  {Run: hideTipsButton},
			verbAway:        {Run: awayButton},
		},
		Links: map[startlink.Kind]action.LinkFunc{
			startlink.Settings: func(r *action.Request, _ startlink.Link) error { return showPreferences(r) },
			startlink.Alerts: func(r *action.Request, _ startlink.Link) error {
				// Starting the bot is all that alerts needed.
				r.Tell(r.Voice.Say("start.alerts"))
				return nil
			},
		},
		Events: map[chat.EventKind]func(*action.Request){
			chat.Left:  func(r *action.Request) { r.Tx.Park(r.Event.Chat, "") },
			chat.Moved: func(r *action.Request) { r.Tx.MoveChat(r.Event.Chat, r.Event.MovedTo) },
			// Any event that may write lets its chat's deliveries go on.
			chat.Unmuted: func(*action.Request) {},
		},
	}
}
