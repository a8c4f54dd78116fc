package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func (r *request) rematch(args typed.Args) error {
	g, ok, err := r.indicated(args.Numbered())
	if err != nil {
		return err
	}
	if !ok {
		if g, ok = r.tx.LatestOf(r.who.ID, r.ev.Chat); !ok {
			return r.refuse("refuse.never_finished")
		}
	}
	return r.pressRematch(g, press{})
}

// pressRematch challenges the opponent wherever the old game was followed. If
// both players ask, the second accepts.
func (r *request) pressRematch(g store.Game, _ press) error {
	m, err := g.Rematch(r.who, r.now)
	if err != nil {
		return r.refuseFor(g, err)
	}
	if !r.here(g) {
		return r.refuse("refuse.no_such_game", render.Number("ID", int(g.ID)))
	}
	if next, ok := r.tx.Game(g.Next); ok && r.invited(next) {
		return r.pressAccept(next, press{})
	} else if ok && (next.Stage != match.Ended || !next.Started.IsZero()) {
		return r.refuse("refuse.rematched", render.Number("ID", int(next.ID)))
	}
	if err := r.roomToChallenge(r.tx.RunningOf(r.who.ID)); err != nil {
		return err
	}

	next := store.Game{Match: m}
	for i, old := range g.Boards {
		board := store.Board{Chat: old.Chat, Thread: old.Thread, Player: old.Player, Guest: old.Guest}
		if !r.canPost(old) {
			board.Message, g.Boards[i].Message = old.Message, ""
		}
		next.Boards = append(next.Boards, board)
	}
	next = r.tx.Add(next)
	g.Next = next.ID
	r.tx.Save(g)
	r.announce(next)
	return nil
}

func rematchButtons(v render.Voice, m match.Match) []chat.Button {
	if _, err := m.Rematch(m.Player(m.Challenger), m.Changed); err != nil {
		return nil
	}
	return []chat.Button{gameButton(v.Label("button.rematch"), verbRematch, m, "")}
}
