package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// change is an action on a match, with everything but the match already bound.
type change func(match.Match) (match.Match, error)

// apply makes a change to a game and announces it, or words its refusal.
func (r *request) apply(g store.Game, change change) error {
	next, err := change(g.Match)
	if err != nil {
		return r.refuseFor(g, err)
	}
	r.moves += uint64(max(0, next.Game.Len()-g.Game.Len()))
	g.Match = next
	r.announce(g)
	return nil
}

// announce saves a changed game and queues its board, as quietly as will still
// reach the awaited player: an edit notifies nobody, and a new board crowds the chat.
func (r *request) announce(g store.Game) {
	how := store.Call
	switch {
	case r.pressed() && g.Watching(r.now):
		how, g.Match = store.Edit, g.CallLater(r.now)
	case r.pressed() && !hasSomeoneToCall(g.Match):
		how = store.Edit
	}
	r.tx.Save(g)
	for _, board := range g.Boards {
		r.show(board.Chat, g.ID, how)
	}
}

// hasSomeoneToCall reports whether the latest change is news to a person whom the bot can name.
func hasSomeoneToCall(m match.Match) bool {
	return m.Stage != match.Choosing && m.Ending != match.Cancelled && !m.Seats[m.Awaited()].Player.IsZero()
}

func (r *request) show(in chat.ID, game match.ID, how store.How) {
	r.tx.Queue(in, game, how)
	if in != r.ev.Chat {
		r.elsewhere = append(r.elsewhere, in)
	}
}
