package lobby

import (
	"cmp"

	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/store"
)

func rematchCommand(r *action.Request, args typed.Args) error {
	g, ok, err := r.Indicated(args.Numbered())
	if err != nil {
		return err
	}
	if !ok {
		if g, ok = r.Tx.LatestOf(r.Who.ID, r.Event.Chat); !ok {
			return r.Refuse("refuse.never_finished")
		}
		r.Concerns(g)
	}
	return rematch(r, g)
}

// rematch challenges the opponent wherever the old game was followed. If both
// players ask, the second accepts.
func rematch(r *action.Request, g store.Game) error {
	m, err := g.Rematch(r.Who, r.Now)
	if err != nil {
		return r.RefuseFor(g, err)
	}
	if !r.Here(g) {
		return r.Refuse("refuse.no_such_game", action.GameID(g.ID))
	}
	earlier, asked := r.Tx.Game(g.Next)
	switch {
	case asked && inviting(r.Who)(earlier):
		return accept(r, earlier)
	case asked && (earlier.Stage != match.Ended || !earlier.Started.IsZero()):
		return r.Refuse("refuse.rematched", action.GameID(earlier.ID))
	}
	if err := cmp.Or(checkUnwanted(r, m.Player(m.Invitee())), roomToChallenge(r, r.Tx.RunningOf(r.Who.ID))); err != nil {
		return err
	}
	_, err = r.Tx.StartAfter(g, m)
	return err
}
