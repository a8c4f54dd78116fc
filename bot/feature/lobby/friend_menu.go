package lobby

import (
	"fmt"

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
	for i, label := range friendLabels(v, friends) {
		all = append(all, button(friends[i], label, p))
	}
	return append(boards.Rows(all, 2), []chat.Button{button(friend{}, v.Label("friend.new"), forNew)})
}

// friendLabels returns each friend's name and, if another has the same, their latest game.
func friendLabels(v render.Voice, friends []friend) []string {
	labels, bearers := make([]string, len(friends)), map[string]int{}
	for i, f := range friends {
		labels[i] = labelWithName(v, "friend.label", f.Player)
		bearers[labels[i]]++
	}
	for i, name := range labels {
		if bearers[name] > 1 {
			labels[i] = fmt.Sprintf("%s #%d", name, friends[i].game.ID)
		}
	}
	return labels
}

func (f friend) button(verb press.Verb) boards.ProposalButton {
	return func(label string, p press.Proposal) chat.Button {
		return press.GameButton(label, verb, match.Match{ID: f.game.ID}, p.String())
	}
}

// onFriend reads what [friend.button] wrote.
func onFriend(run func(*action.Request, friend, press.Proposal) error) action.PressFunc {
	return func(r *action.Request, d press.Data) error {
		return action.OnProposal(func(r *action.Request, p press.Proposal) error {
			switch {
			case d.Game == 0:
				return run(r, friend{}, p)
			case !r.InOwnChat():
				return r.RefuseButton()
			}
			f, err := friendFrom(r, d.Game)
			if err != nil {
				return err
			}
			return run(r, f, p)
		})(r, d)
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
