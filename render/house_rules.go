package render

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// HouseRuleLabel labels the button that turns a house rule on or off.
func (v Voice) HouseRuleLabel(rs engine.Ruleset, rule string) string {
	return v.houseRuleName(rs, rule).String()
}

// PickerPage explains the buttons of a picker: the games, or the house rules of a draft that is not zero.
func (v Voice) PickerPage(draft engine.Ruleset) chat.Text {
	if draft.IsZero() {
		return v.PickerNote()
	}
	lines := []chat.Text{v.Say("rules.heading", Word("Title", v.Title(draft)))}
	for _, rule := range draft.Options() {
		key := Key("house.off")
		if slices.Contains(draft.HouseRules(), rule) {
			key = "house.on"
		}
		lines = append(lines, v.Say(key, With("Name", v.houseRuleName(draft, rule)), With("Change", v.houseRuleChange(draft, rule))))
	}
	return Join("\n\n", Join("\n", lines...), v.Say("house.how"))
}
