// Package lobby starts games: challenges, invitations, rematches, seeks, and games against
// the computer. It also keeps the blocks that stop them.
package lobby

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/render"
	"mancalabot/store"
)

// Feature declares the package's commands, buttons, links, job and subject.
func Feature(seeksOff bool) action.Feature {
	number := []action.Option{action.NumberOption}
	terms := []action.Option{action.RulesetOption, action.TimeOption, {Name: "hints", Kind: chat.Switch}, action.SetsOption, action.ShuffleOption}
	person := []action.Option{{Name: "person", Kind: chat.Someone}, action.NumberOption}
	return action.Feature{
		Commands: []action.Command{
			{Name: "play", Order: 1, Menus: action.Everywhere, Run: playCommand, Options: []action.Option{
				action.RulesetOption, {Name: "level", Suggest: suggestLevels, Closed: true}, {Name: "second", Kind: chat.Switch},
				action.SetsOption, action.ShuffleOption,
			}},
			{
				Name: "challenge", Order: 2, Menus: action.InGroups, OnPerson: "menu.challenge", Run: challengeCommand, Anonymous: true,
				Options: append([]action.Option{{Name: "opponent", Kind: chat.Someone}}, terms...),
			},
			{Name: "accept", Section: action.Starting, Order: 1, Run: acceptCommand, Options: number},
			{Name: "decline", Section: action.Starting, Order: 2, Run: declineCommand, Options: number},
			{Name: "cancel", Section: action.Starting, Order: 3, Run: cancelCommand, Keywords: []render.Key{"input.seek"}, Options: number},
			{Name: "invite", Section: action.Starting, Order: 4, Menus: chat.PrivateMenu, Run: inviteCommand, Options: terms},
			{Name: "join", Section: action.Starting, Order: 5, Run: joinCommand, Options: []action.Option{{Name: "code", Required: true}}},
			{Name: "rematch", Section: action.Starting, Order: 6, Run: rematchCommand, Options: number},
			{Name: "seek", Section: action.Starting, Order: 7, Menus: chat.PrivateMenu, Run: seekCommand, Keywords: []render.Key{"input.confirm"}, Options: []action.Option{action.RulesetOption, action.TimeOption}},
			{Name: "block", Section: action.More, Order: 5, Private: true, Run: blockCommand, Keywords: []render.Key{"input.last"}, Options: person},
			{Name: "unblock", Section: action.More, Order: 6, Private: true, Run: unblockCommand, ReadsAnyWords: true, Options: person},
		},
		Buttons: map[press.Verb]action.Button{
			press.Play:         {Run: playButton},
			press.PickComputer: {Run: pickComputerButton, ReadOnly: true},
			press.PickFriend:   {Run: pickFriendButton},
			press.Challenge:    {Run: challengeButton},
			press.Invite:       {Run: inviteButton},
			press.Choose:       {Run: action.OnBoard(chooseButton)},
			press.Redraft:      {Run: action.OnBoard(redraftButton)},
			press.Sets:         {Run: action.OnBoard(setsButton)},
			press.Switch:       {Run: action.OnBoard(switchButton)},
			press.Accept:       {Run: action.OnBoard(action.Pressed(accept))},
			press.Decline:      {Run: action.OnBoard(action.Pressed(decline))},
			press.Cancel:       {Run: action.OnBoard(action.Pressed(cancel))},
			press.Rematch:      {Run: rematchButton},
			verbDraftInvite:    {Run: draftInviteButton, ReadOnly: true},
			verbDraftSeek:      {Run: draftSeekButton, ReadOnly: true},
			verbSeek:           {Run: seekButton},
			verbAgreeToSeek:    {Run: seekButton},
			verbStopSeeking:    {Run: stopSeekingButton},
			verbUnblock:        {Run: unblockButton},
			verbBlocks:         {Run: blocksButton, ReadOnly: true},
		},
		Links: map[startlink.Kind]action.LinkFunc{
			startlink.Join:    func(r *action.Request, link startlink.Link) error { return join(r, link.Arg) },
			startlink.Seek:    seekLink,
			startlink.Rematch: action.Linked(rematch),
			startlink.Blocks:  func(r *action.Request, _ startlink.Link) error { return listBlocks(r, 0) },
		},
		Jobs:     map[store.JobName]jobs.Func{store.SeekTimer: seekTimer(seeksOff)},
		Subjects: map[store.SubjectKind]outbox.Reader{store.SeekKind: readSeek},
		Cards:    cards,
	}
}
