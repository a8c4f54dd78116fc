package play

import (
	"time"

	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// startClock allows for the players' absences and quiet hours in a turn that has just begun.
func (tx *Tx) startClock(m match.Match) match.Match {
	if m.Stage != match.Playing {
		return m
	}
	var habits [2]match.Habits
	for side, seat := range m.Seats {
		habits[side] = tx.Habits(seat.Player.ID)
		m = m.WithAbsence(engine.Side(side), habits[side].Away, tx.Now)
	}
	awaited := habits[m.Awaited()]
	return m.WithGrace(awaited, zoneOf(awaited.Quiet))
}

func zoneOf(quiet match.Hours) *time.Location {
	if !quiet.IsZero() {
		if zone, ok := typed.Zone(quiet.Zone); ok {
			return zone
		}
	}
	return time.UTC
}

// Redraw edits the boards of a running game that anybody follows, and calls nobody.
func (tx *Tx) Redraw(g store.Game) {
	for _, board := range g.Boards {
		if !Deserted(g.Match, &board) {
			tx.ShowGame(board.Chat, g.ID, store.Edit)
		}
	}
}
