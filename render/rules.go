package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Title names a game and the house rules that are on.
func (v Voice) Title(rs engine.Ruleset) string {
	game := v.Say(keyOf("game", rs.Name(), "name"))
	var rules []chat.Text
	for _, rule := range rs.HouseRules() {
		rules = append(rules, plain(v.HouseRuleLabel(rs, rule)))
	}
	if len(rules) == 0 {
		return game.String()
	}
	return v.Label("game.title", With("Game", game), With("Rules", v.list("board.list.comma", rules)))
}

// PickerLabel labels the picker's button for one of [engine.Ruleset.Offered].
func (v Voice) PickerLabel(rs engine.Ruleset) string { return v.Label(v.keyFor("game", rs, "offer")) }

// Blurb says in one line what a game is.
func (v Voice) Blurb(rs engine.Ruleset) chat.Text { return v.Say(v.keyFor("game", rs, "blurb")) }

// TopicName labels a topic of the rules.
func (v Voice) TopicName(topic Topic) string {
	return v.Label(keyOf("rules", "topic", string(topic)))
}

// Rules tells one topic of a game's rules, with an example drawn in style. For a topic
// that the game lacks it says so, and tells the one that stands in for it.
func (v Voice) Rules(rs engine.Ruleset, topic Topic, style Style) chat.Text {
	title := Word("Title", v.Title(rs))
	if topic == Overview {
		lines := []chat.Text{v.Say("rules.heading", title)}
		for _, name := range rulebooks()[rs.Name()].Overview {
			lines = append(lines, Join(" ", plain("•"), v.sayOf(rs, v.keyFor("rules", rs, name))))
		}
		return Join("\n", lines...)
	}
	var lacking chat.Text
	if told := toldInstead(rs, topic); told != "" {
		lacking, topic = v.AsSentence(v.sayOf(rs, facts().Lacking[topic].in(rs).sentence)), told
	}
	c, _ := chapterOn(rs, topic)
	heading := v.Say("rules.topic_heading", Word("Topic", v.TopicName(topic)), title)
	if c.General && lacking == nil {
		heading = v.Say("rules.heading", Word("Title", v.TopicName(topic)))
	}
	if topic == VariantsTopic {
		return Join("\n\n", heading, v.variants(rs))
	}
	return Join("\n\n", heading, lacking, Join("\n\n", v.passages(rs, c.Facts)...), v.illustration(c.example(rs), style))
}

// InThisGame says how a topic stands in a running game, if there is more to say than the rules do.
func (v Voice) InThisGame(m match.Match, topic Topic) chat.Text {
	names := v.Names(m)
	args := []Arg{gameID(m), With("South", names[engine.South]), With("North", names[engine.North])}
	switch {
	case topic == boardTopic:
		return v.Say("rules.here.rows", args...)
	case topic == startsTopic:
		return v.Say("rules.here.starts", append(args, With("Name", names[m.Game.Rewind(0).Position().Turn()]))...)
	case topic == lengthTopic:
		return v.Say("rules.here.moves", append(args, Number("Moves", m.Game.Len()))...)
	case topic == undoTopic && m.HasComputer():
		return v.Say("rules.here.undo_computer", args...)
	case topic == undoTopic:
		return v.Say("rules.here.undo_person", args...)
	case topic == clocksTopic && m.Bank > 0:
		return v.Say("rules.here.bank", append(args, With("Clock", v.Clock(m.Clock)))...)
	case topic == clocksTopic && m.Timed():
		return v.Say("rules.here.clock", append(args, With("Time", v.Duration(m.PerMove)))...)
	case topic == clocksTopic:
		return v.Say("rules.here.no_clock", args...)
	}
	return nil
}

// passages words facts, with a passage for each run of them from one source. A reading of ours ends with its reason.
func (v Voice) passages(rs engine.Ruleset, told []Fact) (passages []chat.Text) {
	var text chat.Text
	for i, f := range told {
		s := v.statement(f, rs)
		text = Join(" ", text, v.AsSentence(v.sayOf(rs, s.sentence)))
		if i+1 < len(told) {
			if next := v.statement(told[i+1], rs); next.source == s.source && next.houseRule == s.houseRule {
				continue
			}
		}
		if s.source.isOurs() {
			text = Join(" ", text, v.AsSentence(v.reason(s)))
		}
		if s.source != noSource && s.source != fromUsage {
			text = v.Say(s.label("rules", "source"), v.sourceArgs(s, text)...)
		}
		passages, text = append(passages, text), nil
	}
	return passages
}

func (v Voice) variants(rs engine.Ruleset) chat.Text {
	var parts []chat.Text
	for _, rule := range rs.Options() {
		with := must(rs.Base().With(rule))
		key := Key("rules.variant")
		if isReading(rs, rule) {
			key = "rules.other_reading"
		}
		parts = append(parts, v.Say(key, Word("Ruleset", with.String()), With("Text", v.houseRuleChange(rs, rule))))
	}
	return Join("\n\n", append(parts, v.Say("rules.variants"))...)
}

// illustration shows the last move of g between the boards before and after it,
// or the only board of a game with no moves.
func (v Voice) illustration(g engine.Game, style Style) chat.Text {
	if g.IsZero() {
		return nil
	}
	names := Names{engine.South: v.Say("rules.south"), engine.North: v.Say("rules.north")}
	board := func(heading Key, g engine.Game) chat.Text {
		return Join("\n", v.Say(heading), v.BoardAfter(style, g, names, engine.South))
	}
	last, end := g.Len()-1, g.Position()
	if last < 0 {
		return board("rules.start", g)
	}
	story := v.DescribeMoves(g, last, names)
	if winner, ok := end.Result().Winner(); ok {
		story = Join(" ", story, v.Say("rules.won",
			With("Name", names[winner]), Number("Won", end.Won(winner)), Number("Lost", end.Won(winner.Other()))))
	}
	return Join("\n\n", board("rules.before", g.Rewind(last).FromHere()), story, board("rules.after", g))
}

func (v Voice) houseRuleChange(rs engine.Ruleset, rule string) chat.Text {
	return v.Say(keyOf("rules", rs.Name(), rule, "change"))
}

// HouseRuleLabel names a house rule.
func (v Voice) HouseRuleLabel(rs engine.Ruleset, rule string) string {
	return v.Label(keyOf("game", rs.Name(), rule, "name"))
}
