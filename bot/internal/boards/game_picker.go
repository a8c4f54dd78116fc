package boards

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/render"
)

// RulesetButton makes a button whose data holds a ruleset.
type RulesetButton func(label string, rules engine.Ruleset) chat.Button

// GamePicker offers a game on one of two pages. The first starts a usual game with one press.
// On the second, presses change a draft of a game and its house rules.
type GamePicker struct {
	Voice render.Voice
	// Draft is what the second page shows. It is zero on the first.
	Draft engine.Ruleset
	// Choose makes a button that settles the game, and Redraft one that shows the picker with another draft.
	Choose, Redraft RulesetButton
}

// Buttons returns the page, in at most so many rows. The second page needs four.
func (p GamePicker) Buttons(rows int) [][]chat.Button {
	if !p.Draft.IsZero() {
		return p.draftPage()
	}
	if rows < MaxRows {
		return packed(append(p.games(), p.houseRules()), rows)
	}
	return append(packed(p.games(), rows-1), []chat.Button{p.houseRules()})
}

// withLastRow returns the page and a last row, which the first page shares.
func (p GamePicker) withLastRow(last []chat.Button) [][]chat.Button {
	if !p.Draft.IsZero() {
		return append(p.draftPage(), last)
	}
	return append(packed(p.games(), MaxRows-1), append([]chat.Button{p.houseRules()}, last...))
}

func (p GamePicker) games() (buttons []chat.Button) {
	for _, rules := range Offered() {
		buttons = append(buttons, p.Choose(p.Voice.Offer(rules), rules))
	}
	return buttons
}

func (p GamePicker) houseRules() chat.Button {
	return p.Redraft(p.Voice.Label("house.open"), engine.Games()[0])
}

func (p GamePicker) draftPage() [][]chat.Button {
	v := p.Voice
	var games, options []chat.Button
	for _, game := range engine.Games() {
		// The draft's own game needs no button, and its data could be that of a rule's.
		if len(game.Options()) > 0 && game != p.Draft.Base() {
			games = append(games, p.Redraft(v.Title(game), game))
		}
	}
	for _, rule := range p.Draft.Options() {
		label := Ticked(v.HouseRuleLabel(p.Draft, rule), slices.Contains(p.Draft.HouseRules(), rule))
		options = append(options, p.Redraft(label, toggled(p.Draft, rule)))
	}
	return append(Rows(options, 2),
		[]chat.Button{p.Choose(v.Label("house.use"), p.Draft).In(chat.Positive), p.Redraft(v.Label("house.back"), engine.Ruleset{})}, games)
}

// toggled turns a house rule off if it is on, and otherwise on, in place of any that contradicts it.
func toggled(rules engine.Ruleset, rule string) engine.Ruleset {
	on := rules.HouseRules()
	if i := slices.Index(on, rule); i >= 0 {
		on = slices.Delete(on, i, i+1)
	} else {
		on = slices.Insert(on, 0, rule)
	}
	rules = rules.Base()
	for _, rule := range on {
		if with, err := rules.With(rule); err == nil {
			rules = with
		}
	}
	return rules
}
