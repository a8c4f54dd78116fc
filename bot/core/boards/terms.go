package boards

import (
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

const day = 24 * time.Hour

// offeredClocks has a row of times for each move, and a row of banks.
var offeredClocks = [][]match.Clock{
	{{PerMove: 10 * time.Minute}, {PerMove: day}, {PerMove: 3 * day}},
	{{Bank: 5 * time.Minute, Increment: 3 * time.Second}, {Bank: 15 * time.Minute, Increment: 5 * time.Second}, {Bank: 3 * day, Increment: day}},
}

// ProposalButton makes a button whose data holds a proposal.
type ProposalButton func(label string, p press.Proposal) chat.Button

// Proposing returns a [ProposalButton] of a verb that concerns no game.
func Proposing(verb press.Verb) ProposalButton {
	return func(label string, p press.Proposal) chat.Button { return press.Button(label, verb, p.String()) }
}

// TermsPicker is a picker's page of terms. A press turns one on, or off again.
type TermsPicker struct {
	Voice     render.Voice
	Terms     match.Terms
	ClockOnly bool
	// Set makes a button that shows the picker with other terms.
	Set ProposalButton
}

// Buttons returns the page.
func (p TermsPicker) Buttons() (rows [][]chat.Button) {
	v := p.Voice
	for _, clocks := range offeredClocks {
		var row []chat.Button
		for _, c := range clocks {
			row = append(row, toggle(p, v.ClockLabel(c), c, func(t *match.Terms) *match.Clock { return &t.Clock }))
		}
		rows = append(rows, row)
	}
	if !p.ClockOnly {
		order, sets := func(t *match.Terms) *match.Order { return &t.Order }, func(t *match.Terms) *int { return &t.Sets }
		rows = append(rows, []chat.Button{
			toggle(p, v.Label("terms.first"), match.First, order), toggle(p, v.Label("terms.lot"), match.ByLot, order),
		}, []chat.Button{
			toggle(p, v.Label("terms.unrated"), true, func(t *match.Terms) *bool { return &t.Unrated }),
			toggle(p, v.Label("terms.hints"), true, func(t *match.Terms) *bool { return &t.Hints }),
			toggle(p, v.Label("sets.count", render.Number("Sets", 3)), 3, sets), toggle(p, v.Label("sets.count", render.Number("Sets", 5)), 5, sets),
		})
	}
	return append(rows, []chat.Button{p.Set(v.Label("terms.done"), press.Proposal{Terms: p.Terms}).In(chat.Positive)})
}

// toggle makes a button that gives a term a value or, if it has that, clears it.
func toggle[T comparable](p TermsPicker, label string, value T, term func(*match.Terms) *T) chat.Button {
	on := *term(&p.Terms) == value
	if on {
		var none T
		value = none
	}
	*term(&p.Terms) = value
	return p.Set(Ticked(label, on), press.Proposal{Terms: p.Terms, PickingTerms: true})
}

// ProposalPicker offers games and terms for a proposal that only its buttons hold. The proposal's rules are the draft.
type ProposalPicker struct {
	Voice render.Voice
	press.Proposal
	ClockOnly bool
	// Choose makes a button that settles the proposal, and Redraft one that shows the picker with another.
	Choose, Redraft ProposalButton
}

// Buttons returns the page that the proposal calls for.
func (p ProposalPicker) Buttons() [][]chat.Button {
	if p.PickingTerms {
		return TermsPicker{Voice: p.Voice, Terms: p.Terms, ClockOnly: p.ClockOnly, Set: p.Redraft}.Buttons()
	}
	withRules := func(button ProposalButton) RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			return button(label, press.Proposal{Rules: rules, Terms: p.Terms})
		}
	}
	terms := p.Redraft(p.Voice.Label("terms.open"), press.Proposal{Terms: p.Terms, PickingTerms: true})
	return GamePicker{Voice: p.Voice, Draft: p.Rules, Choose: withRules(p.Choose), Redraft: withRules(p.Redraft), Terms: terms}.Buttons()
}
