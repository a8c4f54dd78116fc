package boards

import (
	"cmp"
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// GroupBoard returns the board that a player has left for one in their private chat. It is nil if they have not moved.
func GroupBoard(boards []store.Board, who match.PlayerID) *store.Board {
	// A thread comes after its channel, which they have also left.
	for i, b := range slices.Backward(boards) {
		if slices.Contains(b.Away, who) {
			return &boards[i]
		}
	}
	return nil
}

// MoveToPrivate gives a player a board in their private chat, in place of that in the chat from.
func MoveToPrivate(boards []store.Board, who match.PlayerID, from chat.ID) []store.Board {
	own := store.Board{Chat: chat.UserID(who).Direct(), Player: who}
	for i, b := range boards {
		if b.Chat == from {
			boards[i].Away, own.Style = append(slices.Clip(b.Away), who), b.Style
		}
	}
	return append(boards, own)
}

// MoveIfReachable is [MoveToPrivate] for a player who has not asked: it changes nothing
// if the bot is known not to reach them there.
func MoveIfReachable(tx *store.Tx, boards []store.Board, who match.PlayerID, from chat.ID) []store.Board {
	if direct := chat.UserID(who).Direct(); from != direct && !tx.Chat(direct).Parked {
		return MoveToPrivate(boards, who, from)
	}
	return boards
}

// MoveToGroup undoes [MoveToPrivate], and returns the place that the player is back in.
func MoveToGroup(boards []store.Board, who match.PlayerID) ([]store.Board, chat.Place) {
	group := GroupBoard(boards, who)
	group.Away = slices.DeleteFunc(slices.Clone(group.Away), func(id match.PlayerID) bool { return id == who })
	place := group.Place()
	return slices.DeleteFunc(boards, func(b store.Board) bool { return b.Chat == chat.UserID(who).Direct() }), place
}

// isMovedToPrivate reports whether the board is in the private chat of a player who has moved it there.
func (s *boardState) isMovedToPrivate() bool {
	user, direct := s.board.Chat.DirectWith()
	return direct && GroupBoard(s.Boards, match.PlayerID(user)) != nil
}

// returnToGroup brings a player back to their group, since the bot may not write to them in private.
func (s *boardState) returnToGroup(tx *store.Tx) ([]outbox.Request, []outbox.Reply) {
	g, _ := tx.Game(s.ID)
	who, subject := s.board.Player, store.GameSubject(s.ID)
	side, seated := g.SideOf(match.Player{ID: who})
	if !seated || GroupBoard(g.Boards, who) == nil {
		return nil, nil
	}
	boards, group := MoveToGroup(g.Boards, who)
	tx.SaveBoards(subject, boards)
	how := store.Edit
	if s.how == store.Call {
		how = store.Call
	}
	why := s.whyInGroup(tx, g.Player(side), group.Chat)
	why.To = group
	return []outbox.Request{queue(tx, group.Chat, subject, how, outbox.Call)}, []outbox.Reply{why}
}

// whyInGroup tells a group why a player's board is there. The games of an overview share one such notice.
func (s *boardState) whyInGroup(tx *store.Tx, who match.Player, group chat.ID) outbox.Reply {
	v, hasLinks := s.voice(), group.Platform().HasStartLinks()
	link := render.StartLink(startlink.Link{Kind: startlink.Private}.String())
	overview := s.Conditions().Overview
	if overview.IsZero() {
		player := render.With("Player", v.Name(who))
		why := v.Say("private.closed", player)
		if hasLinks {
			why = v.Say("private.start_first", player, link)
		}
		return outbox.Reply{Message: chat.Message{Text: why}, For: chat.UserID(who.ID)}
	}
	v = render.VoiceFor(cmp.Or(tx.Chat(group).Language, v.Language()))
	why := v.Say("pairing.closed")
	if hasLinks {
		why = v.Say("pairing.start_first", link)
	}
	return outbox.Reply{Message: chat.Message{Text: why}, Once: fmt.Sprint("private boards ", overview)}
}

// movedAwayMessage replaces a board that all its players have left, and says where they are.
func (s *boardState) movedAwayMessage() chat.Message {
	v := s.voice()
	if s.board.Parent == "" && slices.ContainsFunc(s.Boards, isThread) {
		where := v.Say("pairing.in_thread", append(s.players(v), render.Number("ID", int(s.ID)))...)
		return chat.Message{Text: render.Join(" ", where, ThreadLink(s.Game, s.board.Chat))}
	}
	m := chat.Message{Text: v.Say("private.deserted", append(s.players(v), render.Word("Game", v.Title(s.Game.Game.Ruleset())), render.Number("ID", int(s.ID)))...)}
	if !s.FromSeek {
		m.Buttons = [][]chat.Button{{press.GameButton(v.Label("private.play_here"), press.ToGroup, s.Match, "")}}
	}
	return m
}
