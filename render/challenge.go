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
	var key Key
	switch {
	case m.Stage == match.Ended:
		return v.Say(Key("challenge."+m.Ending), args...)
	case m.Stage == match.Choosing && m.OpenToAll():
		return Join("\n\n", v.Say("challenge.choose_open", args...), v.PickerPage(m.Draft), v.Terms(m.Terms))
	case m.Stage == match.Choosing:
		return Join("\n\n", v.Say("challenge.choose", args...), v.PickerPage(m.Draft), v.Terms(m.Terms))
	case m.Code != "":
		return Join("\n\n", Join("\n", v.Heading(m), v.Terms(m.Terms), alternative.note), v.invitation(m, view))
	case m.OpenToAll():
		key = "challenge.open"
	case m.Invitee() == engine.North:
		key = "challenge.second"
	default:
		key = "challenge.named"
	}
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

// setBoard shows the position that a challenge starts from. A seat may still be empty.
func (v Voice) setBoard(m match.Match, view View) chat.Text {
	b := v.boardOf(m, engine.South)
	if m.OpenToAll() || m.Code != "" {
		b.names[m.Invitee()] = v.Say("study.whoever")
	}
	return b.inStyle(view.Style)
}

func (v Voice) invitation(m match.Match, view View) chat.Text {
	var link chat.Text
	if view.StartLinks {
		link = v.Say("challenge.link", StartLink("join-"+m.Code))
	}
	return Join("\n",
		v.Say("challenge.code", With("Challenger", v.Name(m.Player(m.Challenger))), Word("Code", m.Code)),
		link, v.Say("challenge.code_life", v.Moment("Closes", m.Closes())))
}

// Terms says what a challenge proposes besides the game, which is usually nothing.
func (v Voice) Terms(t match.Terms) chat.Text {
	var sets, start, clock, hints chat.Text
	if t.Sets > 1 {
		sets = v.Say("sets.terms", Number("Sets", t.Sets))
	}
	if t.SetPosition {
		start = v.Say("study.terms")
	} else if t.Shuffle {
		start = v.Say("sets.shuffled")
	}
	if t.PerMove > 0 {
		clock = v.Say("clock.terms", With("Time", v.Duration(t.PerMove)))
	}
	if t.Hints {
		hints = v.Say("coach.terms")
	}
	return Join("\n", sets, start, clock, hints)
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
