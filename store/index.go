package store

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Running games stand apart from ended ones in each index, so that finding them
// does not slow down as the archive grows.
const (
	waiting = "waiting" // a challenge; only by_chat tells it from a running game
	running = "running"
	ended   = "ended"
	// remover is for somebody whom a game names though they did not play it, so that it can forget them.
	remover = "remover"
)

// computersTurn starts the rows of games that await the computer. It cannot clash
// with a player's id, which starts with a platform.
var computersTurn = named("computer").name("to_move")

func (g Game) indexRows() []indexRow { return indexRowsOf(gameIndexes, numbered(g.ID), g) }

func (g Game) chatRows(add func(key)) {
	state := running
	if g.Stage == match.Ended {
		state = ended
	} else if g.IsChallenge() {
		state = waiting
	}
	for _, b := range g.Boards {
		add(named(b.Chat).name(state))
	}
}

func (g Game) messageRows(add func(key)) {
	for _, b := range g.Boards {
		if b.Message != "" {
			add(named(b.Chat).name(string(b.Message)))
		}
	}
}

func (g Game) playerRows(add func(key)) {
	for _, seat := range g.Seats {
		id := seat.Player.ID
		if id == "" && seat.Player.Handle != "" && len(g.Boards) > 0 {
			id = handleID(g.Boards[0].Chat.Platform(), seat.Player.Handle)
		}
		switch {
		case id == "":
		case g.Stage == match.Ended:
			// The time is inverted, so that the latest sorts first.
			add(named(id).name(ended).number(^uint64(g.Changed.UnixNano())))
		default:
			add(named(id).name(running))
		}
	}
	if g.Remover.ID != "" && !g.Has(g.Remover) {
		add(named(g.Remover.ID).name(remover))
	}
	if g.AwaitsComputer() {
		add(computersTurn)
	}
}

// dueRows adds Behind, so that a clock that is set back leaves every row in time.
func (g Game) dueRows(add func(key)) {
	if due := g.Due(); !due.IsZero() {
		add(numbered(uint64(due.Add(g.Behind).UnixNano())))
	}
}

func (g Game) codeRows(add func(key)) {
	if g.Code != "" {
		add(named(g.Code))
	}
}

// handleID stands in for the id of somebody who was challenged by handle alone.
func handleID(on chat.Platform, handle string) match.PlayerID {
	return match.PlayerID(on.User("@" + strings.ToLower(handle)))
}

// idsOf returns each name under which a player's games are indexed.
func idsOf(who match.Player) []match.PlayerID {
	if who.Handle == "" {
		return []match.PlayerID{who.ID}
	}
	return []match.PlayerID{who.ID, handleID(chat.UserID(who.ID).Platform(), who.Handle)}
}

func (tx *Tx) setIndexed(id match.ID, rows []indexRow) {
	if tx.indexed == nil {
		tx.indexed = map[match.ID][]indexRow{}
	}
	indexed := tx.indexed
	old, known := indexed[id]
	indexed[id] = rows
	tx.onUndo(func() {
		if indexed[id] = old; !known {
			delete(indexed, id)
		}
	})
}
