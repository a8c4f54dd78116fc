package boards

import (
	"cmp"
	"context"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/startlink"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// boardState is all that a game's message in one chat is drawn from.
type boardState struct {
	store.Game
	now        time.Time
	how        store.Delivery
	board      *store.Board
	chat       store.Chat
	moverPrefs match.Preferences
	// zone is the reader's, in a private chat.
	zone *time.Location
	// tips is set if a player who reads it is new to the game.
	tips bool
	// hasNext is set if a player who reads it has a move to make in another game, and none in this.
	hasNext bool
	// unreachable is set on a guest board, or that of a challenge which has been sent, if the bot cannot call the awaited player.
	unreachable bool
	// addresses are where an invitation can be taken up.
	addresses []chat.Address
	// greeted is the player who is not to move, if a thread's first board is to mention them.
	greeted match.Player
}

// readBoard reads a game as a chat sees it. A thread has its channel's language and style, unless it has its own.
func readBoard(tx *store.Tx, g store.Game, in chat.ID) *boardState {
	s := &boardState{Game: g, board: g.In(in), chat: tx.Chat(in), moverPrefs: tx.Preferences(g.Player(g.Awaited()).ID)}
	s.zone = zoneOf(tx, in)
	if s.board == nil {
		s.tips, s.hasNext = WantsTips(tx, g.Match, g.Player(g.Notify)), HasNext(tx, g.Match, g.Player(g.Notify), in)
		return s
	}
	if s.board.Parent != "" {
		channel := tx.Chat(s.board.Parent)
		s.chat.Language, s.chat.Style = cmp.Or(s.chat.Language, channel.Language), cmp.Or(s.chat.Style, channel.Style)
	}
	s.tips = slices.ContainsFunc(g.Seats[:], func(seat match.Seat) bool {
		return s.board.Reaches(seat.Player) && WantsTips(tx, g.Match, seat.Player)
	})
	s.hasNext = !s.board.Guest && slices.ContainsFunc(g.Seats[:], func(seat match.Seat) bool {
		return s.board.Reaches(seat.Player) && HasNext(tx, g.Match, seat.Player, in)
	})
	return s
}

// zoneOf returns the reader's zone in a private chat, and otherwise nil.
func zoneOf(tx *store.Tx, in chat.ID) *time.Location {
	if user, direct := in.DirectWith(); direct {
		return play.ZoneOf(tx.Preferences(match.PlayerID(user)).Quiet)
	}
	return nil
}

// playersApart reports whether the board is for one of two people, who cannot write to each other there.
func (s *boardState) playersApart() bool {
	return s.BetweenPeople() && !s.board.Guest && s.board.Reaches(s.Player(engine.South)) != s.board.Reaches(s.Player(engine.North))
}

// WantsTips reports whether m is who's first game of its kind, and they have not turned tips off.
func WantsTips(tx *store.Tx, m match.Match, who match.Player) bool {
	return who.ID != "" && !m.Started.IsZero() && tx.IsFirstOfKind(m, who.ID) && !tx.Preferences(who.ID).NoTips
}

// Bottom returns the side that a chat sees below: a player's own in their private chat, and otherwise south.
func Bottom(m match.Match, in chat.ID) engine.Side {
	if user, direct := in.DirectWith(); direct && m.Player(engine.North).ID == match.PlayerID(user) {
		return engine.North
	}
	return engine.South
}

// voice picks the language: the chat's, or else that of the one player who reads the
// message, or else the challenger's.
func (s *boardState) voice() render.Voice {
	reader := s.Player(s.Challenger)
	if s.board == nil {
		reader = s.Player(s.Notify)
	} else if s.board.Player != "" && s.board.Player != reader.ID {
		reader = s.Player(s.Invitee())
	}
	return render.VoiceFor(cmp.Or(s.chat.Language, reader.Language)).In(s.zone)
}

func (s *boardState) style(readersTurn bool) render.Style {
	if readersTurn && s.moverPrefs.Words {
		return render.Words
	}
	if s.board != nil && s.board.Style != "" {
		return render.Style(s.board.Style)
	}
	return render.Style(s.chat.Style)
}

// stub returns the text to leave on a replaced board that cannot be deleted.
func (s *boardState) stub() chat.Message {
	if s.Stage == match.Ended && s.Started.IsZero() {
		return chat.Message{Text: s.voice().Match(s.Match, render.View{})}
	}
	return chat.Message{Text: s.voice().Say("match.moved_down", render.Number("ID", int(s.ID)))}
}

func (rr *Renderer) alert(ctx context.Context, s *boardState) chat.Message {
	v, view := s.voice(), render.View{Style: s.style(s.Notify == s.Awaited()), Bottom: s.Notify, Tips: s.tips, Now: s.now}
	message := OwnView(v, s.Match, view, s.hasNext)
	message.Alert = true
	return rr.Illustrate(ctx, message, v, s.Match, view)
}

func (rr *Renderer) board(ctx context.Context, s *boardState) chat.Message {
	v, m := s.voice(), s.Match
	if m.Stage == match.Playing && play.AllPlayersLeft(m, s.board) {
		return s.movedAwayMessage()
	}
	readersTurn := m.Stage == match.Playing && s.board.Reaches(m.Player(m.Awaited()))
	view := render.View{
		Style: s.style(readersTurn), Bottom: Bottom(m, s.board.Chat), Tips: s.tips, Now: s.now,
		// A mention carries an id, which must not cross to the opponent's chat.
		Mention:      s.how == store.Call && play.HasPersonToNotify(m) && s.board.Reaches(m.Player(m.Notify)),
		StartLinks:   s.board.Chat.Platform().HasStartLinks(),
		Guest:        s.board.Guest,
		HidesReplies: s.board.HidesReplies,
		Unreached:    s.unreachable && (s.isSent() || readersTurn && s.how != store.Call),
		Sent:         s.isSent(),
		SentToGroup:  s.In(store.PrivateChat(m.Player(m.Invitee()))) == nil,
		Addresses:    s.addresses,
	}
	message := chat.Message{Text: v.Match(m, view), Buttons: s.buttons(v), Share: share(v, m)}
	if !s.greeted.IsZero() {
		message.Text = render.Join("\n", message.Text, v.Say("pairing.greeting", render.With("Player", v.Mention(s.greeted))))
	}
	if s.board.Guest && !s.board.Chat.Platform().HasGuestPictures() {
		return message
	}
	return rr.Illustrate(ctx, message, v, m, view)
}

func joinLink(m match.Match) string {
	return startlink.Link{Kind: startlink.Join, Arg: m.Code}.String()
}

func share(v render.Voice, m match.Match) *chat.Share {
	if m.Code == "" {
		return nil
	}
	return &chat.Share{
		SendLabel: v.Label("share.send"), Words: v.Label("share.words", render.Word("Game", v.Title(m.Game.Ruleset()))),
		Start:     joinLink(m),
		CopyLabel: v.Label("share.copy"), Command: "/" + string(command.Join) + " " + m.Code,
	}
}

// OwnView is a game as one player sees it, with their side below. It serves
// "/board mine" and alerts. It is not kept up to date, but a press renews it.
func OwnView(v render.Voice, m match.Match, view render.View, hasNext bool) chat.Message {
	return chat.Message{Text: v.Match(m, view), Buttons: ownViewButtons(v, m, view, hasNext), Private: true}
}

func (s *boardState) players(v render.Voice) []render.Arg {
	return []render.Arg{render.With("South", v.Name(s.Player(engine.South))), render.With("North", v.Name(s.Player(engine.North)))}
}
