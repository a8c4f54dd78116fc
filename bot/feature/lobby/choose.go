package lobby

import (
	"cmp"
	"slices"
	"strconv"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func chooseButton(r *action.Request, g store.Game, d press.Data) error {
	rules, err := engine.ParseRuleset(d.Arg)
	if err != nil {
		return r.RefuseButton()
	}
	return choose(r, g, press.Proposal{Rules: rules})
}

func redraftButton(r *action.Request, g store.Game, d press.Data) error {
	var draft engine.Ruleset
	if err := draft.UnmarshalText([]byte(d.Arg)); err != nil {
		return r.RefuseButton()
	}
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Redraft(r.Who, draft, r.Now) })
}

func setsButton(r *action.Request, g store.Game, d press.Data) error {
	sets, err := strconv.Atoi(d.Arg)
	if err != nil || sets < 0 || sets > match.MaxSets {
		return r.RefuseButton()
	}
	terms := g.Terms
	terms.Sets = sets
	return chooseTerms(r, g, press.Proposal{Terms: terms})
}

// termsButton takes a press on the live picker at any revision, since it changes only one term.
func termsButton(r *action.Request, g store.Game, d press.Data) error {
	c, err := press.ParseTermChange(d.Arg)
	if err != nil {
		return r.RefuseButton()
	}
	if board := g.In(r.Event.Chat); g.Stage == match.Choosing && board != nil && board.Message == r.Event.Message {
		d.Rev = g.Rev
	}
	return action.GuardBoard(action.Pressed(func(r *action.Request, g store.Game) error {
		return chooseTerms(r, g, press.Proposal{Terms: g.WithTerms(c.Terms, !c.Off), PickingTerms: c.PickingTerms})
	}))(r, g, d)
}

func chooseTerms(r *action.Request, g store.Game, p press.Proposal) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.ChooseTerms(r.Who, p.Terms, p.PickingTerms, r.Now) })
}

// choose gives a challenge its game, and new terms if p has any.
func choose(r *action.Request, g store.Game, p press.Proposal) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) {
		m.Terms = cmp.Or(p.Terms, m.Terms)
		m, err := m.Choose(r.Who, p.Rules, r.Now)
		return m, cmp.Or(err, r.CheckTerms(p.Rules, m.Terms), checkBlocks(r, m.Player(m.Invitee())))
	})
}

// switchButton changes a game for the alternative that its board offers, in any language.
func switchButton(r *action.Request, g store.Game, d press.Data) error {
	rules, err := engine.ParseRuleset(d.Arg)
	offers := func(v render.Voice) bool {
		alternative, ok := v.Alternative(g.Match)
		return ok && alternative.Rules == rules
	}
	if err != nil || !slices.ContainsFunc(render.Voices(), offers) {
		return r.RefuseButton()
	}
	if inviting(r.Who)(g) {
		// It becomes a challenge of their own.
		if err := roomToChallenge(r, r.Tx.RunningOf(r.Who.ID)); err != nil {
			return err
		}
	}
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Switch(r.Who, rules, r.Now) })
}
