package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

func (v Voice) challenge(m match.Match, view View, names Names) chat.Text {
	args := []Arg{gameID(m), With("Challenger", names[m.Challenger]), With("Invitee", names[m.Invitee()])}
	alternative, _ := v.Alternative(m)
	key := Key("challenge.named.")
	switch {
	case m.Stage == match.Ended:
		return v.Say(Key("challenge."+m.Ending), args...)
	case m.Stage == match.Choosing && m.OpenToAll():
		return Join("\n\n", v.Say("challenge.choose_open", args...), v.ChoosingPage(m.Draft, m.Terms, m.PickingTerms))
	case m.Stage == match.Choosing:
		return Join("\n\n", v.Say("challenge.choose", args...), v.ChoosingPage(m.Draft, m.Terms, m.PickingTerms))
	case m.Code != "":
		return Join("\n\n", Join("\n", v.Heading(m), v.Terms(m.Terms), alternative.note), v.invitation(m, view))
	case view.Sent:
		return Join("\n", v.Heading(m), v.sent(view, args), v.begins(m, names), v.Terms(m.Terms), alternative.note)
	case m.OpenToAll():
		key = "challenge.open."
	}
	key += inviteeMoves(m)
	how := Key("challenge.accept")
	if view.Guest {
		how = "challenge.accept_guest"
	}
	var advice, countered chat.Text
	if view.HidesReplies && m.OpenToAll() {
		advice = v.Say("challenge.by_mention")
	}
	if m.Note == match.Countered {
		countered = v.Say("instead.countered", With("Challenger", v.Name(m.Player(m.Challenger))))
	}
	return Join("\n", v.Heading(m), countered, v.Say(key, append(args, With("Accept", v.Say(how)))...),
		advice, v.Terms(m.Terms), v.Blurb(m.Game.Ruleset()), alternative.note)
}

// inviteeMoves ends the key of a message that says when the invitee moves.
func inviteeMoves(m match.Match) Key {
	switch {
	case m.Order == match.ByLot:
		return Key(match.ByLot)
	case m.Invitee() == engine.South:
		return Key(match.First)
	}
	return Key(match.Second)
}

// setBoard shows the position that a challenge starts from. A seat may still be empty.
func (v Voice) setBoard(m match.Match, view View) chat.Text {
	b := v.boardOf(m, engine.South)
	if m.OpenToAll() || m.Code != "" {
		b.names[m.Invitee()] = v.Say("study.whoever")
	}
	return b.inStyle(view.Style)
}

func (v Voice) sent(view View, args []Arg) chat.Text {
	if view.Unreached {
		return v.Say("challenge.unreached", args...)
	}
	if view.SentToGroup {
		return v.Say("challenge.sent_to_group", args...)
	}
	return v.Say("challenge.sent", args...)
}

// begins says who moves first, unless a lot is to decide that.
func (v Voice) begins(m match.Match, names Names) chat.Text {
	if m.Order == match.ByLot {
		return nil
	}
	return v.Say("challenge.begins", With("Player", names[engine.South]))
}

// invitation is worded for the friend, so that it can be forwarded as it is.
func (v Voice) invitation(m match.Match, view View) chat.Text {
	lines := []chat.Text{v.Say("challenge.code."+inviteeMoves(m), With("Challenger", v.Name(m.Player(m.Challenger))))}
	for _, a := range view.Addresses {
		lines = append(lines, v.Say(Key("challenge.address."+a.Platform), Word("Bot", a.Name), With("Link", chat.Text{{Kind: chat.Link, Text: a.URL}})))
	}
	lines = append(lines, v.Say("challenge.join", Word("Code", m.Code)), v.Say("challenge.code_life", v.Moment("Closes", m.Closes())))
	return Join("\n\n", v.Say("challenge.forward"), Join("\n", lines...))
}

// PickerPage explains the buttons of a picker: the games, or the house rules of a draft that is not zero.
func (v Voice) PickerPage(draft engine.Ruleset) chat.Text {
	if draft.IsZero() {
		lines := []chat.Text{v.Say("game.suggestion", Word("Game", v.Title(engine.Games()[0]))), blankLine}
		for _, rules := range engine.Offered() {
			lines = append(lines, v.Say("game.entry", Word("Game", v.PickerLabel(rules)), With("Blurb", v.Say(v.keyFor("game", rules, "line")))))
		}
		return Join("\n", lines...)
	}
	lines := []chat.Text{v.Say("rules.heading", Word("Title", v.Title(draft)))}
	for _, rule := range draft.Options() {
		key := Key("house.off")
		if slices.Contains(draft.HouseRules(), rule) {
			key = "house.on"
		}
		lines = append(lines, v.Say(key, Word("Name", v.HouseRuleLabel(draft, rule)), With("Change", v.houseRuleChange(draft, rule))))
	}
	return Join("\n\n", Join("\n", lines...), v.Say(v.keyFor("house", draft, "how")))
}
