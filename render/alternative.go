package render

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Alternative is a game that people may want in place of the one that they named.
type Alternative struct {
	Rules engine.Ruleset
	// Label is short enough for a button in a row of four.
	Label string
	note  chat.Text
}

// Alternative returns what to offer in place of m's game while that can be changed:
// one round of a match, or the game that its name usually means in this language.
func (v Voice) Alternative(m match.Match) (Alternative, bool) {
	if !m.Switchable() {
		return Alternative{}, false
	}
	rules := m.Game.Ruleset()
	key := func(topic string) Key { return keyOf("instead", rules.Name(), topic) }
	other, err := rules, error(nil)
	switch {
	case rules.HasRounds():
		other, err = rules.With("round")
	case rules == rules.Base() && v.keys[key("usual")]:
		other, err = engine.ParseRuleset(v.Label(key("usual")))
	}
	if err != nil || other == rules {
		return Alternative{}, false
	}
	return Alternative{Rules: other, Label: v.Label(key("button")), note: v.Say(key("note"))}, true
}
