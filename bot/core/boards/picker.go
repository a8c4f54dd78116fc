package boards

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/render"
)

// The most rows of buttons, and buttons in a row, that every platform takes.
const (
	MaxRows   = 5
	MaxPerRow = 5
)

// Rows lays buttons out in even rows of at most width. No buttons make no row.
func Rows(buttons []chat.Button, width int) [][]chat.Button {
	return chat.SplitRows([][]chat.Button{buttons}, width)
}

// Ticked marks the label of the button that is chosen.
func Ticked(label string, chosen bool) string {
	if chosen {
		return "✓ " + label
	}
	return label
}

// Picker makes a button of each game: a row each if they fit, and else two to a row.
func Picker(games []engine.Ruleset, button func(engine.Ruleset) chat.Button) [][]chat.Button {
	buttons := make([]chat.Button, len(games))
	for i, game := range games {
		buttons[i] = button(game)
	}
	return Rows(buttons, (len(games)+MaxRows-1)/MaxRows)
}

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
	// Terms, if set, leads from the first page to a [TermsPicker].
	Terms chat.Button
}

// Buttons returns the page, which leaves room for one more row. Games go two to a row, so that a phone cuts no label.
func (p GamePicker) Buttons() [][]chat.Button {
	if !p.Draft.IsZero() {
		return p.draftPage()
	}
	var games []chat.Button
	for _, rules := range engine.Offered() {
		games = append(games, p.Choose(p.Voice.PickerLabel(rules), rules))
	}
	// The page suggests the first.
	games[0] = games[0].In(chat.Positive)
	pages := []chat.Button{p.Redraft(p.Voice.Label("house.open"), engine.Games()[0])}
	if p.Terms.Data != "" {
		pages = append(pages, p.Terms)
	}
	return append(Rows(games, 2), pages)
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
