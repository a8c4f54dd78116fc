package lobby

import (
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

// readProposal reads a game, house rules, and terms, in any order.
func readProposal(r *action.Request, args typed.Args) (press.Proposal, error) {
	rest, terms, err := r.ReadTerms(args)
	if err != nil {
		return press.Proposal{}, err
	}
	rules, err := r.Ruleset(rest.Words)
	if why, refused := action.Reason(err); refused && !r.InOwnChat() && len(r.Event.Mentions) == 0 {
		// The stray word may be somebody's name.
		err = action.Refusal(render.Join(" ", why, r.Voice.Say("refuse.mention")))
	}
	return press.Proposal{Rules: rules, Terms: terms}, err
}
