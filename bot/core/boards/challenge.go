package boards

import (
	"slices"

	"mancalabot/bot/core/outbox"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// isSent reports whether this is the challenger's board of a challenge that has gone to another chat, and isReceived whether it is the invitee's.
func (s *boardState) isSent() bool {
	return s.Stage == match.Open && s.Code == "" && s.board.Player != "" && s.board.Player == s.Player(s.Challenger).ID && !s.isMovedToPrivate()
}

func (s *boardState) isReceived() bool {
	return s.Stage == match.Open && s.board.Player != "" && s.board.Player == s.Player(s.Invitee()).ID && !s.board.Guest
}

// cannotReachAwaited reports whether the bot may write neither to the awaited player, nor anywhere that they follow the game.
func (s *boardState) cannotReachAwaited(tx *store.Tx) bool {
	who := s.Player(s.Awaited())
	open := func(b store.Board) bool { return b.Reaches(who) && !b.Guest && !tx.Chat(b.Chat).Parked }
	return tx.Chat(store.PrivateChat(who)).Parked && !slices.ContainsFunc(s.Boards, open)
}

// sendElsewhere follows a challenge that its invitee's chat did not take. It tries their private
// chat. If that is closed too, the challenge waits for them, and the challenger's board says so.
func (s *boardState) sendElsewhere(tx *store.Tx) (requests []outbox.Request, _ []outbox.Reply) {
	g, ok := tx.Game(s.ID)
	from, subject, own := s.board.Chat, store.GameSubject(s.ID), store.PrivateChat(s.Player(s.Invitee()))
	if !ok || g.In(from) == nil {
		return nil, nil
	}
	tx.Park(from, "")
	if g.Stage == match.Open && g.In(own) == nil && !tx.Chat(own).Parked {
		tx.SaveBoards(subject, MoveToPrivate(g.Boards, s.board.Player, from))
		return []outbox.Request{queue(tx, own, subject, s.how, outbox.Call)}, nil
	}
	tx.Queue(from, subject, s.how)
	for _, b := range g.Boards {
		if b.Reaches(g.Player(g.Challenger)) {
			requests = append(requests, queue(tx, b.Chat, subject, store.Edit, outbox.Call))
		}
	}
	return requests, nil
}
