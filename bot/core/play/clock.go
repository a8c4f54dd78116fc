package play

import (
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// startClock sets up the clock for a turn that has just begun. It allows for absences
// and quiet hours, and leaves the clock stopped until the mover's board is delivered.
func (tx *Tx) startClock(m match.Match) match.Match {
	if m.Stage != match.Playing {
		return m
	}
	var prefs [2]match.Preferences
	for side, seat := range m.Seats {
		prefs[side] = tx.Preferences(seat.Player.ID)
		m = m.WithAbsence(engine.Side(side), prefs[side].Away, tx.Now)
	}
	awaited := prefs[m.Awaited()]
	return m.WithGrace(awaited, tx.Now.In(ZoneOf(awaited.Quiet))).StopClock(tx.Now)
}

// Hold stops a running game's clock, and has its boards say so.
func (tx *Tx) Hold(g store.Game) {
	g.Match = g.Hold(tx.Now)
	tx.SaveGame(g)
	tx.Redraw(g)
}

// Release starts a held clock as at the start of a turn, and calls the player to move.
func (tx *Tx) Release(g store.Game) {
	g.Match = tx.startClock(g.Release(tx.Now))
	tx.saveAndShow(g)
}

// IsMoversChat reports whether the player to move sees the game in a chat.
func IsMoversChat(g store.Game, in chat.ID) bool {
	mover, board := g.Player(g.Awaited()), g.In(in)
	return in == chat.UserID(mover.ID).Direct() || board != nil && board.Reaches(mover)
}

// boardIsQueued reports whether the mover's board is waiting to go to a chat that is not parked.
func (tx *Tx) boardIsQueued(g store.Game) bool {
	queued := func(in chat.ID) bool {
		return IsMoversChat(g, in) && tx.IsQueued(in, store.GameSubject(g.ID)) && !tx.Chat(in).Parked
	}
	return slices.ContainsFunc(g.Boards, func(b store.Board) bool { return queued(b.Chat) }) || queued(chat.UserID(g.Player(g.Awaited()).ID).Direct())
}

// RecheckStoppedClock restarts a stopped clock unless the mover's board is still queued,
// so that blocking the bot gains no time. If it does, it tries to alert them in private.
func (tx *Tx) RecheckStoppedClock(g store.Game) match.Match {
	switch {
	case !g.AwaitsDelivery():
		return g.Match
	case tx.boardIsQueued(g):
		return g.StopClock(tx.Now)
	}
	if g.Notify == g.Awaited() && tx.canAlert(g) {
		g.CallAt = tx.Now
	}
	return g.ResumeClock(tx.Now)
}

// AfterDelivery runs in the transaction that records an attempt to deliver the mover's board.
// drawn is the match that the board showed, and shown says whether it arrived.
func (gs *Games) AfterDelivery(stx *store.Tx, drawn match.Match, shown bool) {
	tx := gs.begin(stx, Origin{})
	g, ok := tx.Game(drawn.ID)
	switch {
	case !ok || !g.AwaitsDelivery() || g.Rev != drawn.Rev:
		return
	case shown:
		g.Match = g.ResumeClock(tx.Now)
	default:
		g.Match = tx.RecheckStoppedClock(g)
	}
	tx.SaveGame(g)
}

// ZoneOf returns the time zone of a person's quiet hours, or UTC if they have none.
func ZoneOf(quiet match.Hours) *time.Location {
	if !quiet.IsZero() {
		if zone, ok := typed.Zone(quiet.Zone); ok {
			return zone
		}
	}
	return time.UTC
}

// Redraw edits those of a game's boards that show it. It notifies nobody.
func (tx *Tx) Redraw(g store.Game) {
	for _, board := range g.Boards {
		if !AllPlayersLeft(g.Match, &board) || g.Stage == match.Ended && board.Message != "" {
			tx.ShowGame(board.Chat, g.ID, store.Edit)
		}
	}
}
