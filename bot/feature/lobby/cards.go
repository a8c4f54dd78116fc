package lobby

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// cards offers the games that fit what is being typed. A card stores nothing and
// names nobody, since a button's data can be forged: whoever presses it first is
// the challenger.
func cards(r *action.Request) []chat.InlineResult {
	p, err := readProposal(r, typed.ParseLine(r.Event.Text).Args)
	// The text may be unfinished, so there are cards in any case. Each says what it leaves out.
	unread, _ := action.Reason(r.Explain(err))
	games := engine.Offered()
	if len(p.Rules.HouseRules()) > 0 {
		games = []engine.Ruleset{p.Rules}
	} else if !p.Rules.IsZero() {
		games = p.Rules.Offered()
		for _, rules := range engine.Rulesets() {
			if rules.Base() == p.Rules && !slices.Contains(games, rules) {
				games = append(games, rules)
			}
		}
	}
	var all []chat.InlineResult
	for _, rules := range games {
		v := r.Voice
		play := press.Button(v.Label("button.play"), press.Challenge, press.Proposal{Rules: rules, Terms: p.Terms}.String())
		about := render.Join("\n", v.Terms(p.Terms), v.Blurb(rules))
		all = append(all, chat.InlineResult{
			Title: v.Title(rules), Description: render.Join("\n", unread, about).String(),
			Message: chat.Message{
				Text:    render.Join("\n", v.Say("challenge.card", render.Word("Game", v.Title(rules))), about),
				Buttons: [][]chat.Button{{play}},
			},
		})
	}
	return all
}
