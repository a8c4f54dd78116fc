package game

import (
	"slices"

	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func drawCommand(r *action.Request, args typed.Args) error {
	if args, round := args.TakeAny("input.round"); round {
		return offerCommand(match.EndRound)(r, args)
	}
	return offerCommand(match.Draw)(r, args)
}

// offerCommand returns the handler of the command that is named after a kind of offer.
func offerCommand(kind match.OfferKind) func(*action.Request, typed.Args) error {
	return func(r *action.Request, args typed.Args) error {
		answers := func(g store.Game) bool { return r.OfferedTo(g) && g.Offer.Kind == kind }
		g, err := r.Pick("/"+string(kind), args.Numbered(), "refuse.no_game", answers, r.Playing, r.Mine)
		if err != nil {
			return err
		}
		return offer(r, g, g.Rev, kind)
	}
}

func offerButton(r *action.Request, g store.Game, d press.Data) error {
	kind := match.OfferKind(d.Arg)
	if !slices.Contains(boards.OfferKinds, kind) {
		return r.RefuseButton()
	}
	return offer(r, g, d.Rev, kind)
}

// offer makes an offer or, if the opponent has made the same one, accepts it.
func offer(r *action.Request, g store.Game, rev int, kind match.OfferKind) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Propose(r.Who, rev, kind, r.Tx.Lot(), r.Now) })
}

func agreeButton(r *action.Request, g store.Game, d press.Data) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) {
		return m.Agree(r.Who, d.Rev, match.OfferKind(d.Arg), r.Tx.Lot(), r.Now)
	})
}

func refuseButton(r *action.Request, g store.Game, d press.Data) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Refuse(r.Who, d.Rev, match.OfferKind(d.Arg), r.Now) })
}
