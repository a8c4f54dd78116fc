package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// tips are what a board adds for somebody who is new to its game.
type tips struct {
	goal, legend chat.Text
	rules        []chat.Text
}

// tipsFor explains the rules that first come up in the story s.
func (v Voice) tipsFor(m match.Match, style Style, s story) (t tips) {
	rules, topics := m.Game.Ruleset(), newTopics(m.Game, s)
	if m.Stage == match.Playing {
		t.goal = v.sayOf(rules, v.keyFor("tip", rules, "goal"))
		switch style {
		case Picture, Words:
		case Emoji:
			t.legend = v.sayOf(rules, "tip.emoji_legend")
		default:
			t.legend = v.sayOf(rules, v.keyFor("tip", rules, "legend"))
		}
		if m.Seats[m.Awaited()].Seen == 0 {
			topics = slices.Insert(topics, 0, "first_move")
		}
	}
	for _, topic := range topics {
		if key := firstKnown(v.keyFor("tip", rules, topic), v.keyFor("why", rules, topic)); v.keys[key] {
			t.rules = append(t.rules, v.Say("why.rule", With("Rule", v.sayOf(rules, key))))
		}
	}
	return t
}

// length is the room that the tips take, with their line breaks.
func (t tips) length() (n int) {
	for _, line := range append([]chat.Text{t.goal, t.legend}, t.rules...) {
		if len(line) > 0 {
			n += Length(line) + len("\n")
		}
	}
	return n
}

// within drops what does not fit. The goal and the legend go first, since other boards have them.
func (t tips) within(room int) tips {
	if t.length() > room {
		t.goal, t.legend = nil, nil
	}
	for len(t.rules) > 0 && t.length() > room {
		t.rules = t.rules[:len(t.rules)-1]
	}
	return t
}

// newTopics returns the rules that the moves of s bring into play, and that no earlier move of g did.
func newTopics(g engine.Game, s story) (topics []string) {
	earlier := g.Len()
	for _, move := range slices.Concat(s.turns...) {
		earlier--
		for _, topic := range topicsOf(g.Ruleset(), move.Trace) {
			if !slices.Contains(topics, topic) {
				topics = append(topics, topic)
			}
		}
	}
	for move := range g.EachTrace() {
		if earlier--; earlier < 0 || len(topics) == 0 {
			break
		}
		known := topicsOf(g.Ruleset(), move)
		topics = slices.DeleteFunc(topics, func(topic string) bool { return slices.Contains(known, topic) })
	}
	return topics
}

// topicsOf returns the rules that a move brings into play, by their topics under why. Some may repeat.
func topicsOf(rs engine.Ruleset, move engine.Trace) (topics []string) {
	if move.Before.Phase() == engine.Opening {
		topics = append(topics, "opening")
	}
	capture := "capture"
	for i, step := range move.Steps {
		switch topic := eventTopics[step.Kind]; {
		case topic != "":
			topics = append(topics, topic)
		case step.Kind == engine.Lift && i > 0:
			topics = append(topics, "relay")
		case step.Kind == engine.Skip:
			topics = append(topics, "skip")
		case step.Kind == engine.Store:
			topics = append(topics, "store")
		case step.Kind == engine.Facing:
			topics, capture = append(topics, "facing"), ""
		case step.Kind == engine.Capture && capture != "":
			topics, capture = append(topics, capture), "capture_more"
		}
	}
	switch p := move.After; {
	case p.Phase() == engine.Opening:
		topics = append(topics, "refill")
	case p.Phase() == engine.Over:
		topics = append(topics, "over")
	case hasPair(rs, p):
		topics = append(topics, "pair")
	}
	return topics
}
