package bot

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// rules gives the rules of the game named, or else of the asker's own.
func (r *request) rules(args typed.Args) error {
	rules, _ := typed.Ruleset(args.Words)
	if rules.IsZero() {
		var err error
		if rules, err = r.ownRules(args); err != nil {
			return err
		}
	}
	if rules.IsZero() {
		lines := []chat.Text{r.voice.Say("rules_which")}
		for _, game := range engine.Games() {
			lines = append(lines, r.voice.Blurb(game))
		}
		r.whisper(render.Join("\n\n", lines...), r.rulesButtons()...)
		return nil
	}
	r.whisper(r.voice.Rules(rules))
	return nil
}

// ownRules returns the rules of the game indicated, or those that all the
// asker's games in this chat share. Failing that it returns none.
func (r *request) ownRules(args typed.Args) (engine.Ruleset, error) {
	if g, ok, err := r.indicated(args); ok || err != nil {
		return g.Game.Ruleset(), err
	}
	var all []engine.Ruleset
	for _, g := range keep(r.atHand(), r.mine) {
		all = append(all, g.Game.Ruleset())
	}
	if all = slices.Compact(all); len(all) != 1 {
		return engine.Ruleset{}, nil
	}
	return all[0], nil
}

func (r *request) rulesButtons() [][]chat.Button {
	var rows [][]chat.Button
	for _, game := range engine.Games() {
		label := r.voice.Label("button.rules_of", render.Word("Game", r.voice.Title(game)))
		rows = append(rows, []chat.Button{button(label, verbRules, game.String())})
	}
	return rows
}

func (r *request) pressRules(p press) error {
	rules, err := engine.ParseRuleset(p.arg)
	if err != nil {
		return r.refuseButton()
	}
	r.whisper(r.voice.Rules(rules))
	return nil
}

// plainWords answers what is neither a command nor a hole.
func (r *request) plainWords(typed.Args) error { return r.refuse("refuse.not_a_command") }
