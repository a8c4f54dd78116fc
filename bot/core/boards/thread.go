package boards

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

func isThread(b store.Board) bool { return b.Parent != "" }

// ThreadLink returns a link to the thread that a game is played in, if it has one that can be opened from a chat.
func ThreadLink(g store.Game, from chat.ID) chat.Text {
	i := slices.IndexFunc(g.Boards, isThread)
	if i < 0 || g.Boards[i].Chat.Platform() != from.Platform() {
		return nil
	}
	return chat.Text{{Kind: chat.ChatLink, Text: string(g.Boards[i].Chat)}}
}

// isUnwanted reports whether this would be a game's first message in a chat that follows it
// in an overview, though nobody plays there or has asked for the board.
func (s *boardState) isUnwanted() bool {
	if s.Conditions().Overview.IsZero() || s.board.Message != "" || s.how == store.Tidy || s.how == store.Post {
		return false
	}
	return play.AllPlayersLeft(s.Match, s.board) || s.Stage == match.Ended && s.board.ThreadForRound != 0
}

func (s *boardState) awaitsThread() bool {
	return s.board.ThreadForRound != 0 && s.Stage == match.Playing && !play.AllPlayersLeft(s.Match, s.board)
}

// thread describes the thread to start for the board.
func (s *boardState) thread() *outbox.Thread {
	v := s.voice()
	return &outbox.Thread{
		Name:    v.Label("pairing.thread_name", append(s.players(v), render.Number("Round", s.board.ThreadForRound))...),
		Members: s.unmentioned,
		Started: s.enterThread,
		Failed:  s.leaveThread,
	}
}

// unmentioned returns the players whom a thread's first board will not mention, and who must therefore be added to it.
func (s *boardState) unmentioned(tx *store.Tx) (players []chat.UserID) {
	for _, who := range playersOn(s.Match, s.board) {
		called := s.how == store.Call && s.Player(s.Notify).ID == who
		if !called && s.toGreet(tx).ID != who {
			players = append(players, chat.UserID(who))
		}
	}
	return players
}

// redrawOverview has the game's overview drawn again, since that links to its thread.
func (s *boardState) redrawOverview(tx *store.Tx, host chat.ID) outbox.Request {
	overview := s.Conditions().Overview
	subject := store.Subject{Kind: store.SubjectKind(overview.Kind), ID: overview.ID}
	return queue(tx, host, subject, store.Edit, outbox.Background)
}

// enterThread moves the players from the board to a thread. Later sets inherit it.
func (s *boardState) enterThread(tx *store.Tx, thread chat.ID, notice chat.MessageID) []outbox.Request {
	g, _ := tx.Game(s.ID)
	host := g.In(s.board.Chat)
	if host == nil {
		return nil
	}
	board := store.Board{Chat: thread, Parent: host.Chat, Away: slices.Clone(host.Away)}
	host.Away = append(host.Away, playersOn(g.Match, host)...)
	host.ThreadForRound = 0
	// The platform's notices of many threads would push the overview off the screen.
	host.MarkReplaced(notice)
	subject := store.GameSubject(s.ID)
	tx.SaveBoards(subject, append(g.Boards, board))
	tidy := queue(tx, host.Chat, subject, store.Tidy, outbox.Tidy)
	return []outbox.Request{s.queue(tx, thread, s.how), tidy, s.redrawOverview(tx, host.Chat)}
}

// leaveThread moves the players to their private chats or else the channel, since the
// thread could not be started, or can no longer be written in.
func (s *boardState) leaveThread(tx *store.Tx) (requests []outbox.Request) {
	g, _ := tx.Game(s.ID)
	channel := cmp.Or(s.board.Parent, s.board.Chat)
	host := g.In(channel)
	if host == nil {
		return nil
	}
	if i := slices.IndexFunc(g.Boards, isThread); i >= 0 {
		host.Away = g.Boards[i].Away
		requests = append(requests, s.redrawOverview(tx, channel))
	}
	host.ThreadForRound = 0
	moving := playersOn(g.Match, host)
	g.Boards = slices.DeleteFunc(g.Boards, isThread)
	for _, who := range moving {
		g.Boards = MoveIfReachable(tx, g.Boards, who, channel)
	}
	tx.SaveBoards(store.GameSubject(s.ID), g.Boards)
	for _, b := range g.Boards {
		switch {
		case b.Reaches(g.Player(g.Notify)):
			requests = append(requests, s.queue(tx, b.Chat, s.how))
		case !play.AllPlayersLeft(g.Match, &b):
			requests = append(requests, s.queue(tx, b.Chat, store.Edit))
		}
	}
	return requests
}

// playersOn returns the players who follow a game on a board.
func playersOn(m match.Match, b *store.Board) (players []match.PlayerID) {
	for _, seat := range m.Seats {
		if seat.Player.ID != "" && b.Reaches(seat.Player) {
			players = append(players, seat.Player.ID)
		}
	}
	return players
}

func (s *boardState) queue(tx *store.Tx, in chat.ID, how store.Delivery) outbox.Request {
	return queue(tx, in, store.GameSubject(s.ID), max(how, store.Edit), outbox.Call)
}

// toGreet returns the player who is not to move, if a thread's first board may mention them.
// A mention adds them to the thread.
func (s *boardState) toGreet(tx *store.Tx) match.Player {
	if s.Stage != match.Playing || s.Series.Played > 0 {
		return match.Player{}
	}
	other := s.Player(s.Awaited().Other())
	if prefs := tx.Preferences(other.ID); !s.board.Reaches(other) || prefs.Mute || !prefs.Quiet.IsZero() {
		return match.Player{}
	}
	return other
}
