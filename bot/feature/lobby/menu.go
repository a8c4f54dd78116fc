package lobby

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/render"
)

// pickComputerButton offers the levels and games. A level's button only ticks it, on the same message.
func pickComputerButton(r *action.Request, d press.Data) error {
	chosen, err := press.ParseComputerGame(d.Arg)
	if err != nil {
		return r.RefuseButton()
	}
	send := r.Replace
	if chosen.Level == "" {
		send, chosen.Level = r.Reply, search.Levels()[0]
	}
	var levels []chat.Button
	for _, level := range search.Levels() {
		ticked := chosen
		ticked.Level = level
		levels = append(levels, press.Button(boards.Ticked(r.Voice.Label(levelKey(level)), level == chosen.Level), press.PickComputer, ticked.String()))
	}
	send(chat.Message{
		Text:    render.Join("\n\n", r.Voice.Say("home.pick_computer"), r.Voice.PickerPage(chosen.Rules)),
		Buttons: append([][]chat.Button{levels}, computerPicker(r.Voice, chosen).Buttons()...), Private: true,
	})
	return nil
}

// computerPicker offers games on the terms of game, whose rules are the draft.
func computerPicker(v render.Voice, game press.ComputerGame) boards.GamePicker {
	button := func(verb press.Verb) boards.RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			game.Rules = rules
			return press.Button(label, verb, game.String())
		}
	}
	return boards.GamePicker{Voice: v, Draft: game.Rules, Choose: button(press.Play), Redraft: button(press.PickComputer)}
}

// pickFriendButton offers the games for a challenge to this chat or, where nobody else is, an invitation.
func pickFriendButton(r *action.Request, _ press.Data) error {
	if !r.InOwnChat() {
		return challenge(r, match.Player{}, press.Proposal{})
	}
	r.Reply(invitePicker(r.Voice, press.Proposal{}))
	return nil
}

// verbDraftInvite takes a [press.Proposal] whose rules are the draft.
const verbDraftInvite press.Verb = "invite?"

func draftInviteButton(r *action.Request, p press.Proposal) error {
	r.Replace(invitePicker(r.Voice, p))
	return nil
}

func invitePicker(v render.Voice, p press.Proposal) chat.Message {
	return chat.Message{
		Text:    render.Join("\n\n", v.Say("home.pick_friend"), v.PickerPage(p.Rules)),
		Buttons: boards.ProposalPicker(v, p, press.Invite, verbDraftInvite), Private: true,
	}
}
