// Package lobby starts games: challenges, invitations, rematches, and games against friends or the
// computer. It also keeps the blocks that stop them.
package lobby

import (
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/core/throttle"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// maxGuesses is how many wrong codes a person may send in an hour. docs/operating.md states it.
const maxGuesses = 10

// lobby is the [action.Starter].
type lobby struct {
	// wrongCodes keeps anybody from guessing a code.
	wrongCodes *throttle.Throttle
}

// Feature declares the package's commands, buttons, links and hooks.
func Feature() action.Feature {
	l := lobby{throttle.New(maxGuesses, time.Hour)}
	number := []action.Option{action.NumberOption}
	terms := []action.Option{
		action.RulesetOption, action.TimeOption, {Name: "hints", Kind: chat.Switch}, action.SetsOption, action.ShuffleOption,
		{Name: "unrated", Kind: chat.Switch}, action.OrderOption,
	}
	person := []action.Option{{Name: "person", Kind: chat.Someone}, action.NumberOption}
	return action.Feature{
		Commands: []action.Command{
			{Name: command.Play, Order: 1, Menus: action.Everywhere, Run: playCommand, Options: []action.Option{
				action.RulesetOption, {Name: "level", Suggest: suggestLevels, Closed: true}, {Name: "second", Kind: chat.Switch},
				action.SetsOption, action.ShuffleOption,
			}},
			{
				Name: command.Challenge, Order: 2, Menus: action.Everywhere, OnPerson: "menu.challenge", Run: challengeCommand, Anonymous: true,
				Options: slices.Concat([]action.Option{{Name: "opponent", Kind: chat.Someone}}, terms, []action.Option{{Name: "friend", SuggestFor: suggestFriends}}),
			},
			{Name: command.Accept, Section: action.Starting, Order: 1, Run: acceptCommand, Options: number},
			{Name: command.Decline, Section: action.Starting, Order: 2, Run: declineCommand, Options: number},
			{Name: command.Cancel, Section: action.Starting, Order: 3, Run: cancelCommand, Keywords: []render.Key{"input.seek"}, Options: number},
			{Name: command.Invite, Section: action.Starting, Order: 4, Run: inviteCommand, Options: terms},
			{Name: command.Join, Section: action.Starting, Order: 5, Run: l.Join, Options: []action.Option{{Name: "code", Required: true}}},
			{Name: "rematch", Section: action.Starting, Order: 6, Run: rematchCommand, Options: slices.Concat(number, terms)},
			{Name: command.Block, Section: action.More, Order: 5, Private: true, Run: blockCommand, Keywords: []render.Key{"input.last"}, Options: person},
			{Name: "unblock", Section: action.More, Order: 6, Private: true, Run: unblockCommand, ReadsAnyWords: true, Options: person},
		},
		Buttons: map[press.Verb]action.Button{
			press.Play:         {Run: playButton},
			press.PickComputer: {Run: pickComputerButton, ReadOnly: true},
			verbDraftPlay:      {Run: pickComputerButton, ReadOnly: true},
			verbLevels:         {Run: pickComputerButton, ReadOnly: true},
			press.PickFriend:   {Run: pickFriendButton},
			press.Challenge:    {Run: challengeButton},
			press.Invite:       {Run: onFriend(inviteButton)},
			press.Choose:       {Run: action.OnBoard(chooseButton)},
			press.Redraft:      {Run: action.OnBoard(redraftButton)},
			press.Sets:         {Run: action.OnBoard(setsButton)},
			press.Terms:        {Run: action.OnGame(termsButton)},
			press.Befriend:     {Run: action.OnGame(action.Pressed(befriend))},
			press.Switch:       {Run: action.OnBoard(switchButton)},
			press.Accept:       {Run: action.OnBoard(action.Pressed(accept))},
			press.Decline:      {Run: action.OnBoard(action.Pressed(decline))},
			press.Cancel:       {Run: action.OnBoard(action.Pressed(cancel))},
			press.Rematch:      {Run: rematchButton},
			press.OfferedLevel: {Run: rematchButton},
			press.DraftInvite:  {Run: onFriend(draftInviteButton), ReadOnly: true},
			verbUnblock:        {Run: unblockButton},
			verbBlocks:         {Run: blocksButton, ReadOnly: true},
		},
		Links: map[startlink.Kind]action.LinkFunc{
			startlink.Join:    func(r *action.Request, link startlink.Link) error { return l.join(r, link.Arg) },
			startlink.Rematch: action.Linked(rematch),
			startlink.Blocks:  func(r *action.Request, _ startlink.Link) error { return listBlocks(r, 0) },
		},
		Records: []store.Records{blockRecords},
		Hooks:   play.Hooks{KeepsApart: func(tx *play.Tx, a, b match.Player) bool { return Blocked(tx.Tx, a, b) }},
		OnWords: hearChallenge,
		OnSeen:  learnHandle,
		Starter: l,
		Cards:   cards,
	}
}
