package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// Title names a game and the house rules that are on.
func (v Voice) Title(rs engine.Ruleset) string {
	game := v.Say(keyOf("game", rs.Name(), "name"))
	var rules []chat.Text
	for _, rule := range rs.HouseRules() {
		rules = append(rules, v.houseRuleName(rs, rule))
	}
	if len(rules) == 0 {
		return game.String()
	}
	return v.Label("game.title", With("Game", game), With("Rules", v.list("board.list.comma", rules)))
}

// Offer labels the picker's button for one of [engine.Ruleset.Offered], with its usual length.
func (v Voice) Offer(rs engine.Ruleset) string { return v.Label(v.worded("game", rs, "offer")) }

// Blurb says in one line what a game is.
func (v Voice) Blurb(rs engine.Ruleset) chat.Text { return v.Say(v.worded("game", rs, "blurb")) }

// topics are the parts of the rules, in the order told. A game has those that
// the catalogue words for it.
var topics = []string{
	"setup", "sowing", "relay", "opening", "pairs", "capture", "passing",
	"ending", "stalemate", "rounds", "winning",
}

// Rules tells the whole of a game's rules in one message, with the house rules that are on.
func (v Voice) Rules(rs engine.Ruleset) chat.Text {
	parts := []chat.Text{v.Say("rules.heading", Word("Title", v.Title(rs)))}
	for _, topic := range topics {
		parts = append(parts, v.topic(rs, topic))
	}
	for _, rule := range rs.HouseRules() {
		parts = append(parts, v.Say("rules.house_rule",
			With("Name", v.houseRuleName(rs, rule)), With("Change", v.houseRuleChange(rs, rule))))
	}
	return Join("\n\n", append(parts, v.topic(rs, "origin"), v.Say("rules.ours"))...)
}

// topic returns one part of the rules, or nothing if the ruleset has no such part.
func (v Voice) topic(rs engine.Ruleset, topic string) chat.Text {
	key := v.worded("rules", rs, topic)
	if !v.keys[key] || topic == "rounds" && !rs.HasRounds() {
		return nil
	}
	return v.Say(key, Number("Holes", rs.Start().Columns()), Number("Half", rs.Counters()/2))
}

func (v Voice) houseRuleName(rs engine.Ruleset, rule string) chat.Text {
	return v.Say(keyOf("game", rs.Name(), rule, "name"))
}

func (v Voice) houseRuleChange(rs engine.Ruleset, rule string) chat.Text {
	return v.Say(keyOf("rules", rs.Name(), rule, "change"))
}
