// Package boards says what a stored game looks like now: its words, buttons and picture.
package boards

import (
	"context"
	"log/slog"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/throttle"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// Renderer draws boards and pictures. It is safe for concurrent use.
type Renderer struct {
	log                  *slog.Logger
	pictures, animations renderLimiter
	// shares keeps one player's boards from filling the queue for pictures.
	shares throttle.Shares[match.PlayerID]
}

// New returns a renderer that draws pictures on at most so many cores, and likewise animations.
func New(cores int, log *slog.Logger) *Renderer {
	return &Renderer{log: log, pictures: newRenderLimiter(cores, maxWaitingPictures), animations: newRenderLimiter(cores, maxWaitingAnimations)}
}

// GameReader returns the [outbox.Reader] of games.
func (rr *Renderer) GameReader(games *play.Games) outbox.Reader {
	return func(tx *store.Tx, show store.Show) (outbox.View, bool) {
		g, ok := tx.Game(show.Subject.Game())
		if !ok {
			return outbox.View{}, false
		}
		startsClock := g.AwaitsDelivery() && play.IsMoversChat(g, show.Chat)
		// The board gives the deadline that there will be once it has been delivered.
		g.Match = g.ResumeClock(games.Now())
		view, ok := rr.view(tx, games, g, show)
		view.Digest = digest(tx, games, g, show)
		// The last move counts as any other. An edit that follows a digest does not, or that would save no message.
		inPlay := (g.Stage == match.Playing || g.Ending == match.PlayedOut) && isFresh(g, games.Now())
		view.ComesDown = inPlay && view.Board != nil && !view.Board.Guest && !play.AllPlayersLeft(g.Match, view.Board)
		if startsClock {
			view.After = func(tx *store.Tx, shown bool) { games.AfterDelivery(tx, g.Match, shown) }
		}
		return view, ok
	}
}

// view returns a game's board in a chat or, in a private chat that has none, an alert.
func (rr *Renderer) view(tx *store.Tx, games *play.Games, g store.Game, show store.Show) (outbox.View, bool) {
	s := readBoard(tx, g, show.Chat)
	s.how, s.now = show.Delivery, games.Now()
	user, direct := show.Chat.DirectWith()
	if s.board == nil {
		// An alert is dropped if its player has acted meanwhile, and so is no longer the one to notify.
		return outbox.View{
			Draw: func(ctx context.Context) chat.Message { return rr.alert(ctx, s) },
			Fallback: func(tx *store.Tx) ([]outbox.Request, []outbox.Reply) {
				return notifyOnBoards(tx, s.ID, s.Player(s.Notify)), nil
			},
		}, direct && g.Player(g.Notify).ID == match.PlayerID(user)
	}
	if s.isUnwanted() {
		return outbox.View{}, false
	}
	if s.board.Parent != "" && s.board.Message == "" {
		s.greeted = s.toGreet(tx)
	}
	s.unreachable = (s.board.Guest || s.isSent()) && s.cannotReachAwaited(tx)
	if g.Code != "" {
		s.addresses = games.Addresses(joinLink(g.Match))
	}
	view := outbox.View{
		Board: s.board,
		Draw:  func(ctx context.Context) chat.Message { return rr.board(ctx, s) },
		Stub:  s.stub,
		// An ended guest board without a message has lost it to a rematch.
		Optional: s.board.Guest && s.board.Message == "" && g.Stage == match.Ended,
	}
	switch {
	case s.isMovedToPrivate():
		view.Fallback = s.returnToGroup
	case s.board.Parent != "":
		view.Fallback = func(tx *store.Tx) ([]outbox.Request, []outbox.Reply) { return s.leaveThread(tx), nil }
	case isReceived(g, s.board):
		view.Fallback = s.sendElsewhere
	case s.awaitsThread():
		view.Thread = s.thread()
	}
	return view, true
}

// notifyOnBoards mentions a player where they play, since an alert could not reach them.
func notifyOnBoards(tx *store.Tx, id match.ID, recipient match.Player) (requests []outbox.Request) {
	g, _ := tx.Game(id)
	for _, b := range g.Boards {
		how := store.Call
		if b.Guest || !b.Reaches(recipient) {
			how = store.Edit
		}
		requests = append(requests, queue(tx, b.Chat, store.GameSubject(id), how, outbox.Call))
	}
	return requests
}

// queue stores a show, and returns the request that tells the outbox of it.
func queue(tx *store.Tx, in chat.ID, s store.Subject, how store.Delivery, class outbox.Class) outbox.Request {
	tx.Queue(in, s, how)
	return outbox.Request{Chat: in, Subject: s, Class: class}
}
