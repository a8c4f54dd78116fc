package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// cards offers the games that fit what is being typed. A card stores nothing and
// names nobody, since a button's data can be forged: whoever presses it first is
// the challenger.
func (r *request) cards() []chat.Card {
	p, _ := r.proposal(typed.ParseLine(r.ev.Text).Args)
	games := offered()
	if len(p.rules.HouseRules()) > 0 {
		games = []engine.Ruleset{p.rules}
	} else if !p.rules.IsZero() {
		games = p.rules.Offered()
	}
	var cards []chat.Card
	for _, rules := range games {
		v := r.voice
		play := button(v.Label("button.play"), verbChallenge, proposal{rules, p.terms}.String())
		about := render.Join("\n", v.Terms(p.terms), v.Blurb(rules))
		cards = append(cards, chat.Card{
			Title: v.Title(rules), Description: about.String(),
			Message: chat.Message{
				Text:    render.Join("\n", v.Say("challenge.card", render.Word("Game", v.Title(rules))), about),
				Buttons: [][]chat.Button{{play}},
			},
		})
	}
	return cards
}
