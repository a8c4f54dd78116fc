package bot

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// maxRows is the most rows of buttons that every platform takes.
const maxRows = 5

// offered lists the rulesets that a picker shows.
func offered() []engine.Ruleset {
	var all []engine.Ruleset
	for _, game := range engine.Games() {
		all = append(all, game.Offered()...)
	}
	return all
}

func gameNames() string {
	var names []string
	for _, game := range engine.Games() {
		names = append(names, game.Name())
	}
	return strings.Join(names, ", ")
}

// describe gives a game its paragraph in a list of them.
func (r *request) describe(game engine.Ruleset) chat.Text {
	return r.voice.Say("game.entry", render.Word("Game", r.voice.Title(game)), render.With("Blurb", r.voice.Blurb(game)))
}

// picker makes a button of each game. The first get a row each, and the last share
// theirs, as far as they must to fit in so many rows.
func picker(games []engine.Ruleset, rows int, button func(engine.Ruleset) chat.Button) [][]chat.Button {
	const perRow = 3
	var all [][]chat.Button
	for ; len(games) > 0; rows-- {
		var row []chat.Button
		for len(row) == 0 || len(games) > perRow*(rows-1) && len(games) > 0 {
			row, games = append(row, button(games[0])), games[1:]
		}
		all = append(all, row)
	}
	return all
}

// askWhichMancala offers a picker if args name the family and no game in it, and
// reports whether it did. A button of the verb says args again, with the game.
func (r *request) askWhichMancala(args typed.Args, v verb, terms string) bool {
	_, family := args.Take(typed.Family...)
	if rules, _ := namedRuleset(args.Words); !family || !rules.IsZero() {
		return false
	}
	r.whisper(render.Join("\n\n", r.voice.Say("game.which"), r.voice.PickerNote()), picker(offered(), maxRows, func(rules engine.Ruleset) chat.Button {
		return button(r.voice.Offer(rules), v, strings.TrimSpace(rules.String()+" "+terms))
	})...)
	return true
}
