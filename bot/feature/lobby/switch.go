package lobby

import (
	"slices"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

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
