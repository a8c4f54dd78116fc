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
	// Turn makes a button that turns a term on or off, and Done one that leads back to the games.
	Turn func(label string, term match.Terms, on bool) chat.Button
	Done func(label string) chat.Button
}

// Buttons returns the page.
func (p TermsPicker) Buttons() (rows [][]chat.Button) {
	v := p.Voice
	toggle := func(label string, term match.Terms) chat.Button {
		isOn := p.Terms.WithTerms(term, true) == p.Terms
		return p.Turn(Ticked(label, isOn), term, !isOn)
	}
	for _, clocks := range offeredClocks {
		var row []chat.Button
		for _, c := range clocks {
			row = append(row, toggle(v.ClockLabel(c), match.Terms{Clock: c}))
		}
		rows = append(rows, row)
	}
	if !p.ClockOnly {
		sets := func(n int) chat.Button {
			return toggle(v.Label("sets.count", render.Number("Sets", n)), match.Terms{Sets: n})
		}
		rows = append(rows,
			[]chat.Button{toggle(v.Label("terms.first"), match.Terms{Order: match.First}), toggle(v.Label("terms.lot"), match.Terms{Order: match.ByLot})},
			[]chat.Button{toggle(v.Label("terms.unrated"), match.Terms{Unrated: true}), toggle(v.Label("terms.hints"), match.Terms{Hints: true}), sets(3), sets(5)})
	}
	return append(rows, []chat.Button{p.Done(v.Label("terms.done")).In(chat.Positive)})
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
		turn := func(label string, term match.Terms, on bool) chat.Button {
			return p.Redraft(label, press.Proposal{Terms: p.Terms.WithTerms(term, on), PickingTerms: true})
		}
		done := func(label string) chat.Button { return p.Redraft(label, press.Proposal{Terms: p.Terms}) }
		return TermsPicker{Voice: p.Voice, Terms: p.Terms, ClockOnly: p.ClockOnly, Turn: turn, Done: done}.Buttons()
	}
	withRules := func(button ProposalButton) RulesetButton {
		return func(label string, rules engine.Ruleset) chat.Button {
			return button(label, press.Proposal{Rules: rules, Terms: p.Terms})
		}
	}
	terms := p.Redraft(p.Voice.Label("terms.open"), press.Proposal{Terms: p.Terms, PickingTerms: true})
	return GamePicker{Voice: p.Voice, Draft: p.Rules, Choose: withRules(p.Choose), Redraft: withRules(p.Redraft), Terms: terms}.Buttons()
}
