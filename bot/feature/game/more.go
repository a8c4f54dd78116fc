package game

import (
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// showMore offers what a board has no room for.
func showMore(r *action.Request, g store.Game) error {
	if g.Stage != match.Playing {
		return r.RefuseFor(g, g.CanMove(r.Who))
	}
	rows := boards.More(r.Tx.Tx, r.Voice, g, r.Event.Chat, r.Who)
	if len(rows) == 0 {
		return r.RefuseFor(g, match.ErrNotPlayer)
	}
	r.ReplyEphemeral(r.Voice.Heading(g.Match), rows...)
	r.LeadBack(g)
	return nil
}
