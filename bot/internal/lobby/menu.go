package lobby

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/press"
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
		label := boards.Ticked(r.Voice.Label(levelKey(level)), level == chosen.Level)
		levels = append(levels, press.Button(label, press.PickComputer, string(level)))
	}
	games := boards.Picker(boards.Offered(), boards.MaxRows-1, func(rules engine.Ruleset) chat.Button {
		return press.Button(r.Voice.Offer(rules), press.Play, press.ComputerGame{Rules: rules, Level: chosen.Level}.String())
	})
	send(chat.Message{
		Text:    render.Join("\n\n", r.Voice.Say("home.pick_computer"), r.Voice.PickerNote()),
		Buttons: append([][]chat.Button{levels}, games...), Private: true,
	})
	return nil
}

// pickFriendButton offers the games for a challenge to this chat or, where nobody else is, an invitation.
func pickFriendButton(r *action.Request, _ press.Data) error {
	if !r.InOwnChat() {
		return challenge(r, match.Player{}, press.Proposal{})
	}
	r.ReplyEphemeral(render.Join("\n\n", r.Voice.Say("home.pick_friend"), r.Voice.PickerNote()),
		boards.Picker(boards.Offered(), boards.MaxRows, func(rules engine.Ruleset) chat.Button {
			return press.Button(r.Voice.Offer(rules), press.Invite, press.Proposal{Rules: rules}.String())
		})...)
	return nil
}
