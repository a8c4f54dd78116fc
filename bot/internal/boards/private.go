package boards

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/outbox"
	"mancalabot/bot/internal/press"
	"mancalabot/bot/internal/startlink"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Home returns the board that a player has left for one in their private chat, or nil.
func Home(boards []store.Board, who match.PlayerID) *store.Board {
	if i := slices.IndexFunc(boards, func(b store.Board) bool { return slices.Contains(b.Away, who) }); i >= 0 {
		return &boards[i]
	}
	return nil
}

// MoveToPrivate gives a player a board in their private chat, in place of that in the chat from.
func MoveToPrivate(boards []store.Board, who match.PlayerID, from chat.ID) []store.Board {
	for i, b := range boards {
		if b.Chat == from {
			boards[i].Away = append(slices.Clip(b.Away), who)
		}
	}
	return append(boards, store.Board{Chat: chat.UserID(who).Direct(), Player: who})
}

// MoveHome undoes [MoveToPrivate], and returns the place that the player is back in.
func MoveHome(boards []store.Board, who match.PlayerID) ([]store.Board, chat.Place) {
	home := Home(boards, who)
	home.Away = slices.DeleteFunc(slices.Clone(home.Away), func(id match.PlayerID) bool { return id == who })
	place := home.Place()
	return slices.DeleteFunc(boards, func(b store.Board) bool { return b.Chat == chat.UserID(who).Direct() }), place
}

// PrivateLink fills the placeholder Link with one that moves a player's boards to their private chat.
func PrivateLink() render.Arg {
	return render.StartLink(startlink.Link{Kind: startlink.Private}.String())
}

// moved reports whether the scene's board is one that a player has moved to their private chat.
func (s scene) moved() bool {
	user, direct := s.board.Chat.DirectWith()
	return direct && Home(s.Boards, match.PlayerID(user)) != nil
}

// returnHome brings a player back to their group, since the bot may not write to them in private.
func (s scene) returnHome(tx *store.Tx) ([]outbox.Request, []outbox.Reply) {
	g, _ := tx.Game(s.ID)
	who, subject := s.board.Player, store.GameSubject(s.ID)
	side, seated := g.SideOf(match.Player{ID: who})
	if !seated || Home(g.Boards, who) == nil {
		return nil, nil
	}
	boards, home := MoveHome(g.Boards, who)
	tx.SaveBoards(subject, boards)
	how := store.Edit
	if s.how == store.Call {
		how = store.Call
	}
	tx.QueueSubject(home.Chat, subject, how)
	v := s.voice()
	why := v.Say("private.closed", render.With("Player", v.Name(g.Player(side))))
	if home.Chat.Platform().HasStartLinks() {
		why = v.Say("private.start_first", render.With("Player", v.Name(g.Player(side))), PrivateLink())
	}
	return []outbox.Request{{Chat: home.Chat, Subject: subject, Class: outbox.Call}},
		[]outbox.Reply{{To: home, Message: chat.Message{Text: why}, For: chat.UserID(who)}}
}

// deserted stands in for a board that is no longer kept up to date.
func (s scene) deserted() chat.Message {
	v := s.voice()
	return chat.Message{
		Text: v.Say("private.deserted", render.Word("Game", v.Title(s.Game.Game.Ruleset())), render.Number("ID", int(s.ID)),
			render.With("South", v.Name(s.Player(engine.South))), render.With("North", v.Name(s.Player(engine.North)))),
		Buttons: [][]chat.Button{{press.GameButton(v.Label("private.play_here"), press.ToGroup, s.Match, "")}},
	}
}
