package lobby

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// pickFriendButton offers the games for a challenge to this chat. Where nobody else is, it first offers the asker's friends.
func pickFriendButton(r *action.Request, _ press.Data) error {
	if !r.InOwnChat() {
		return challenge(r, match.Player{}, press.Proposal{})
	}
	offerFriends(r)
	return nil
}

func offerFriends(r *action.Request) {
	if friends := latestFriends(r, maxOffered); len(friends) > 0 {
		var note chat.Text
		if g, ok := r.Latest(); ok && g.BetweenPeople() {
			if _, listed := asFriend(r, g); !listed {
				note, _ = action.Reason(refuseStranger(r, g))
			}
		}
		r.ReplyEphemeral(render.Join("\n\n", r.Voice.Say("friend.whom"), note), friendButtons(r.Voice, friends, press.Proposal{}, press.Proposal{})...)
	} else {
		r.Reply(invitePicker(r.Voice, friend{}, press.Proposal{}))
	}
}

// askWhom refuses a challenge that could be meant for several people.
func askWhom(r *action.Request, named []friend, p, forNew press.Proposal) error {
	return action.Question(r.Voice.Say("friend.which"), friendButtons(r.Voice, named[:min(len(named), maxOffered)], p, forNew)...)
}

// friendButtons propose p to each friend, and forNew to somebody new.
func friendButtons(v render.Voice, friends []friend, p, forNew press.Proposal) [][]chat.Button {
	button := func(f friend, label string, p press.Proposal) chat.Button {
		if p.Rules.IsZero() {
			return f.button(press.DraftInvite)(label, p)
		}
		return f.button(press.Invite)(label, p)
	}
	var all []chat.Button
	for _, f := range friends {
		all = append(all, button(f, f.label(v, friends), p))
	}
	return append(boards.Rows(all, 2), []chat.Button{button(friend{}, v.Label("friend.new"), forNew)})
}

// label is the friend's name and, if another has the same, their latest game.
func (f friend) label(v render.Voice, among []friend) string {
	name := labelWithName(v, "friend.label", f.Player)
	if slices.ContainsFunc(among, func(other friend) bool {
		return other.ID != f.ID && labelWithName(v, "friend.label", other.Player) == name
	}) {
		return fmt.Sprintf("%s #%d", name, f.game.ID)
	}
	return name
}

func (f friend) button(verb press.Verb) boards.ProposalButton {
	return func(label string, p press.Proposal) chat.Button {
		return press.GameButton(label, verb, match.Match{ID: f.game.ID}, p.String())
	}
}

// onFriend reads what [friend.button] wrote.
func onFriend(run func(*action.Request, friend, press.Proposal) error) action.PressFunc {
	return func(r *action.Request, d press.Data) error {
		p, err := press.ParseProposal(d.Arg)
		var f friend
		switch {
		case err != nil:
			return r.Explain(err)
		case d.Game != 0 && !r.InOwnChat():
			return r.RefuseButton()
		case d.Game != 0:
			if f, err = friendFrom(r, d.Game); err != nil {
				return err
			}
		}
		return run(r, f, p)
	}
}

func inviteButton(r *action.Request, f friend, p press.Proposal) error {
	if f.IsZero() {
		return invite(r, p)
	}
	return challengeFriend(r, f, p)
}

func draftInviteButton(r *action.Request, f friend, p press.Proposal) error {
	r.Replace(invitePicker(r.Voice, f, p))
	return nil
}

func invitePicker(v render.Voice, f friend, p press.Proposal) chat.Message {
	intro := v.Say("home.pick_friend")
	if !f.IsZero() {
		intro = v.Say("friend.which_game", render.With("Player", v.Name(f.Player)))
	}
	picker := boards.ProposalPicker{Voice: v, Proposal: p, Choose: f.button(press.Invite), Redraft: f.button(press.DraftInvite)}
	return chat.Message{Text: render.Join("\n\n", intro, v.ChoosingPage(p.Rules, p.Terms, p.PickingTerms)), Buttons: picker.Buttons(), Private: true}
}
