package lobby

import (
	"cmp"

	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// inviting passes the challenges that name who.
func inviting(who match.Player) action.Filter {
	return func(g store.Game) bool { return g.IsChallenge() && g.Player(g.Invitee()).Is(who) }
}

// acceptCommand and declineCommand answer an offer in a running game too.
func acceptCommand(r *action.Request, args typed.Args) error {
	g, err := r.Pick("/accept", args.Numbered(), "refuse.no_challenge", action.Either(r.MayAccept, r.OfferedTo), inviting(r.Who), store.Game.IsChallenge)
	if err != nil {
		return err
	}
	if r.OfferedTo(g) {
		return r.Apply(g, func(m match.Match) (match.Match, error) {
			return m.Agree(r.Who, m.Rev, m.Offer.Kind, r.Tx.Lot(), r.Now)
		})
	}
	return accept(r, g)
}

func accept(r *action.Request, g store.Game) error {
	if from := g.Player(g.Challenger); r.MayAccept(g) {
		if err := cmp.Or(r.CheckRoom(r.Tx.RunningOf(r.Who.ID)), checkBlocks(r, from)); err != nil {
			return err
		}
		if g.FromSeek && r.Tx.Chat(store.PrivateChat(from)).Parked {
			return refuseForNow(r, from)
		}
	}
	return r.Apply(g, func(m match.Match) (match.Match, error) {
		m, err := m.Accept(r.Who, r.Now)
		if err == nil && m.Order == match.ByLot {
			m = m.AfterLot(r.Tx.Lot())
		}
		return m, err
	})
}

func declineCommand(r *action.Request, args typed.Args) error {
	g, err := r.Pick("/decline", args.Numbered(), "refuse.no_challenge", action.Either(inviting(r.Who), r.OfferedTo), store.Game.IsChallenge)
	if err != nil {
		return err
	}
	if r.OfferedTo(g) {
		return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Refuse(r.Who, m.Rev, m.Offer.Kind, r.Now) })
	}
	return decline(r, g)
}

func decline(r *action.Request, g store.Game) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Decline(r.Who, r.Now) })
}

func cancelCommand(r *action.Request, args typed.Args) error {
	if answered, err := r.Registry.OnCancel(r, args); answered {
		return err
	}
	g, err := r.Pick("/cancel", args.Numbered(), "refuse.no_challenge", r.MyChallenge, r.Mine, store.Game.IsChallenge)
	if err != nil {
		return err
	}
	return cancel(r, g)
}

func cancel(r *action.Request, g store.Game) error {
	return r.Apply(g, func(m match.Match) (match.Match, error) { return m.Cancel(r.Who, r.Now) })
}
