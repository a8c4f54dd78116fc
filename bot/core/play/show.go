package play

import (
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// saveAndShow saves a changed game and queues its boards. It edits them where it can, since
// a new board crowds the chat, and posts one only to notify a player or to follow their typing.
func (tx *Tx) saveAndShow(g store.Game) store.Game {
	recipient := g.Player(g.Notify)
	prefs := tx.Preferences(recipient.ID)
	if recipient.ID == "" && recipient.Handle != "" && len(g.Boards) > 0 {
		prefs.Mute = tx.HandleMuted(g.Boards[0].Chat.Platform(), recipient.Handle)
	}
	at, notify := tx.notifyTime(g.Match, prefs)
	if notify && at.After(tx.Now) {
		g.CallAt, notify = at, false
	}
	if g.AwaitsComputer() && !slices.Contains(tx.effects.ComputerToMove, g.ID) {
		tx.effects.ComputerToMove = append(tx.effects.ComputerToMove, g.ID)
	}

	if notify && tx.notifiesPrivately(g, prefs) && tx.canAlert(g) {
		tx.ShowGame(chat.UserID(recipient.ID).Direct(), g.ID, store.Call)
		notify = false
	}
	for _, board := range g.Boards {
		how := store.Edit
		switch {
		case AllPlayersLeft(g.Match, &board) && (g.Stage != match.Ended || !g.Conditions().Overview.IsZero() && board.Message == ""):
			// Its chat is shown only the result, and not even that if an overview has it.
			continue
		case notify && board.Reaches(recipient) && tx.canPost(board):
			how = store.Call
		case board.Chat == tx.origin.Chat && tx.origin.Typed:
			// Typing has pushed the board up the screen.
			how = store.Post
		}
		tx.ShowGame(board.Chat, g.ID, how)
	}
	if g.AwaitsDelivery() && !tx.boardIsQueued(g) {
		g.Match = g.ResumeClock(tx.Now)
	}
	tx.SaveGame(g)
	return g
}

// canAlert reports whether the player to notify can be sent a private alert: their
// private chat is not parked, and has no board of the game.
func (tx *Tx) canAlert(g store.Game) bool {
	direct := chat.UserID(g.Player(g.Notify).ID).Direct()
	return g.In(direct) == nil && !tx.Chat(direct).Parked
}

// notifyTime returns when to notify the side m.Notify, and reports false for never.
func (tx *Tx) notifyTime(m match.Match, prefs match.Preferences) (time.Time, bool) {
	if !HasPersonToNotify(m) || m.HasComputer() && m.ActedRecently(tx.Now) {
		return time.Time{}, false
	}
	at := tx.Now
	if tx.origin.Pressed && m.ActedRecently(tx.Now) {
		at = m.CallLater(tx.Now).CallAt
	}
	at, ok := m.NotifyTime(prefs, at.In(ZoneOf(prefs.Quiet)))
	return at.UTC(), ok
}

// HasPersonToNotify reports whether the latest change concerns a person whom the bot can mention.
func HasPersonToNotify(m match.Match) bool {
	recipient := m.Player(m.Notify)
	return m.Stage != match.Choosing && m.Ending != match.Cancelled && !recipient.IsZero() && !recipient.Forgotten && !recipient.IsComputer()
}

// notifiesPrivately reports whether the side g.Notify is to be notified by private message:
// they have asked for that, or the bot cannot mention them where they play.
func (tx *Tx) notifiesPrivately(g store.Game, prefs match.Preferences) bool {
	for _, board := range g.Boards {
		// Without a clock, the mention can wait until a parked chat reopens.
		if board.Reaches(g.Player(g.Notify)) && tx.canPost(board) && !prefs.Alerts && (!g.Timed() || !tx.Chat(board.Chat).Parked) {
			return false
		}
	}
	return !g.Started.IsZero()
}

// AllPlayersLeft reports whether all who played on a board have moved to their private chats.
func AllPlayersLeft(m match.Match, b *store.Board) bool {
	present := func(s match.Seat) bool { return !s.Player.IsComputer() && b.Reaches(s.Player) }
	return len(b.Away) > 0 && !slices.ContainsFunc(m.Seats[:], present)
}

// canPost reports whether a new message can go to a board's chat. Where the bot
// is not a member, it can only answer an event.
func (tx *Tx) canPost(b store.Board) bool {
	return !b.Guest || b.Chat == tx.origin.Chat && tx.origin.CanReply
}

// MayNotify reports whether who's own settings let the bot notify them now.
func (tx *Tx) MayNotify(who match.Player) bool { return MayNotifyAt(tx.Preferences(who.ID), tx.Now) }

// MayNotifyAt reports whether a person's settings let the bot notify them at a time.
func MayNotifyAt(prefs match.Preferences, when time.Time) bool {
	at, ok := prefs.NextNotifyTime(when.In(ZoneOf(prefs.Quiet)))
	return ok && !at.After(when)
}
