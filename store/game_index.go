package store

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// The indexes of games.
const (
	byPlayer  kv.Bucket = "by_player"
	byChat    kv.Bucket = "by_chat"
	byMessage kv.Bucket = "by_message"
	byDue     kv.Bucket = "by_due"
	byCode    kv.Bucket = "by_code"
	byResult  kv.Bucket = "by_result"
	byKind    kv.Bucket = "by_kind"
	byMover   kv.Bucket = "by_mover"
	byFriend  kv.Bucket = "by_friend"
)

// Running and ended games have different prefixes in each index, so that finding
// the running ones does not slow down as the archive grows.
const (
	waiting = "waiting" // a challenge; only by_chat tells it from a running game
	running = "running"
	ended   = "ended"
	// remover lists an organiser who ended a game without playing in it, so that /forget finds their name.
	remover = "remover"
)

// computersTurn starts the rows of games that await the computer. It cannot clash
// with a player's id, which starts with a platform.
var computersTurn = kv.Named("computer").Name("to_move")

func (g Game) chatRows(add func(kv.Key)) {
	state := running
	if g.Stage == match.Ended {
		state = ended
	} else if g.IsChallenge() {
		state = waiting
	}
	for _, b := range g.Boards {
		add(kv.Named(b.Chat).Name(state))
	}
}

func (g Game) messageRows(add func(kv.Key)) {
	for _, b := range g.Boards {
		if b.Message != "" {
			add(kv.Named(b.Chat).Name(string(b.Message)))
		}
	}
}

func (g Game) playerRows(add func(kv.Key)) {
	for _, seat := range g.Seats {
		id := seat.Player.ID
		if id == "" && seat.Player.Handle != "" && len(g.Boards) > 0 {
			id = HandleID(g.Boards[0].Chat.Platform(), seat.Player.Handle)
		}
		switch {
		case id == "":
		case g.Stage == match.Ended:
			// The time is inverted, so that the latest sorts first.
			add(kv.Named(id).Name(ended).Number(^uint64(g.Changed.UnixNano())))
		default:
			add(kv.Named(id).Name(running))
		}
	}
	if g.Remover.ID != "" && !g.Has(g.Remover) {
		add(kv.Named(g.Remover.ID).Name(remover))
	}
	if g.AwaitsComputer() {
		add(computersTurn)
	}
}

// dueRows uses the time that the clock would show had it never been set back, so that setting it back changes no row.
func (g Game) dueRows(add func(kv.Key)) {
	if due := g.Due(); !due.IsZero() {
		add(kv.Numbered(uint64(due.Add(g.ClockSetBack).UnixNano())))
	}
}

func (g Game) codeRows(add func(kv.Key)) {
	if g.Code != "" {
		add(kv.Named(g.Code))
	}
}

// minFirstGame is how long a game must last, unless it is played from start to end, to count as somebody's first. docs/playing.md states it.
const minFirstGame = 20

func (g Game) kindRows(add func(kv.Key)) {
	if g.Stage != match.Ended || (g.Ending != match.PlayedOut || g.SetPosition) && g.Game.Len() < minFirstGame {
		return
	}
	for _, seat := range g.Seats {
		if seat.Player.ID != "" {
			add(kv.Named(seat.Player.ID).Name(g.Game.Ruleset().Name()))
		}
	}
}

func (g Game) moverRows(add func(kv.Key)) {
	if mover := g.Player(g.Awaited()).ID; g.Stage == match.Playing && mover != "" {
		add(kv.Named(mover))
	}
}

// friendRows inverts the number, so that the latest game sorts first.
func (g Game) friendRows(add func(kv.Key)) {
	if !g.BetweenFriends() {
		return
	}
	for _, seat := range g.Seats {
		add(kv.Named(seat.Player.ID).Number(^uint64(g.ID)).Name(string(g.Opponent(seat.Player).ID)))
	}
}

// HandleID stands in for the id of somebody who was challenged by handle alone.
func HandleID(on chat.Platform, handle string) match.PlayerID {
	return match.PlayerID(on.User("@" + strings.ToLower(handle)))
}

// idsOf returns each name under which a player's games are indexed.
func idsOf(who match.Player) []match.PlayerID {
	if who.Handle == "" {
		return []match.PlayerID{who.ID}
	}
	return []match.PlayerID{who.ID, HandleID(chat.UserID(who.ID).Platform(), who.Handle)}
}
