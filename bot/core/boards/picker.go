package boards

import (
	"mancalabot/bot/chat"
	"mancalabot/engine"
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

// Offered lists the rulesets that a picker shows.
func Offered() (all []engine.Ruleset) {
	for _, game := range engine.Games() {
		all = append(all, game.Offered()...)
	}
	return all
}

// Picker makes a button of each game: a row each if they fit, and else two to a row.
func Picker(games []engine.Ruleset, button func(engine.Ruleset) chat.Button) [][]chat.Button {
	buttons := make([]chat.Button, len(games))
	for i, game := range games {
		buttons[i] = button(game)
	}
	return Rows(buttons, (len(games)+MaxRows-1)/MaxRows)
}
