package boards

import (
	"slices"

	"mancalabot/bot/core/outbox"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// isSent reports whether this is the challenger's board of a challenge that has gone to another chat.
func (s *boardState) isSent() bool {
	return s.Stage == match.Open && s.Code == "" && s.board.Player != "" && s.board.Player == s.Player(s.Challenger).ID && !s.isMovedToPrivate()
}

// isReceived reports whether b is the board of a challenge that has come to its invitee from another chat.
func isReceived(g store.Game, b *store.Board) bool {
	return g.Stage == match.Open && b.Player != "" && b.Player == g.Player(g.Invitee()).ID && !b.Guest
}

// cannotReachAwaited reports whether the bot may write neither to the awaited player, nor anywhere that they follow the game.
func (s *boardState) cannotReachAwaited(tx *store.Tx) bool {
	who := s.Player(s.Awaited())
	open := func(b store.Board) bool { return b.Reaches(who) && !b.Guest && !tx.Chat(b.Chat).Parked }
	return tx.Chat(store.PrivateChat(who)).Parked && !slices.ContainsFunc(s.Boards, open)
}

// sendElsewhere follows a challenge that its invitee's chat did not take. That parks the
// chat, so it acts for all the challenges that are waiting to go there.
func (s *boardState) sendElsewhere(tx *store.Tx) (requests []outbox.Request, _ []outbox.Reply) {
	from := s.board.Chat
	tx.Queue(from, store.GameSubject(s.ID), s.how)
	tx.Park(from, "")
	for _, show := range tx.Shows(from) {
		if g, ok := tx.Game(show.Subject.Game()); ok && g.In(from) != nil && isReceived(g, g.In(from)) {
			requests = append(requests, reroute(tx, g, show)...)
		}
	}
	return requests, nil
}

// reroute tries the invitee's private chat. If that is closed too, the challenge waits for them. The challenger's board says which.
func reroute(tx *store.Tx, g store.Game, show store.Show) (requests []outbox.Request) {
	invitee := g.Player(g.Invitee())
	if own := store.PrivateChat(invitee); g.In(own) == nil && !tx.Chat(own).Parked {
		tx.Shown(show)
		tx.SaveBoards(show.Subject, MoveToPrivate(g.Boards, invitee.ID, show.Chat))
		requests = append(requests, queue(tx, own, show.Subject, show.Delivery, outbox.Call))
	}
	for _, b := range g.Boards {
		if b.Reaches(g.Player(g.Challenger)) {
			requests = append(requests, queue(tx, b.Chat, show.Subject, store.Edit, outbox.Call))
		}
	}
	return requests
}
