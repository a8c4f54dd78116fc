// Package match is the game around a position: who sits where, whose word is
// awaited, and how it ended.
//
// It is pure. An action takes a match and the time, and returns the next match
// or a [Refusal]; lots are drawn by the caller and passed in.
package match

import (
	"strings"
	"time"

	"mancalabot/engine"
)

// ID is the number by which players name a game.
type ID uint64

// PlayerID identifies a player. This package only compares them.
type PlayerID string

// Player is who sits in a seat. In a challenge the south seat may have only a
// Handle, or be empty and so open to all.
type Player struct {
	ID     PlayerID `json:"id,omitempty"`
	Name   string   `json:"name,omitempty"`
	Handle string   `json:"handle,omitempty"`
}

// IsZero reports whether p names nobody.
func (p Player) IsZero() bool { return p == Player{} }

// Means reports whether who is the person that p names. A handle can change
// hands, so it counts only while there is no id.
func (p Player) Means(who Player) bool {
	if p.ID != "" {
		return p.ID == who.ID
	}
	return p.Handle != "" && strings.EqualFold(p.Handle, who.Handle)
}

// Seat is one side of a match.
type Seat struct {
	Player Player `json:"player,omitzero"`
	// Acted is when the player last did something in this match.
	Acted time.Time `json:"acted,omitzero"`
}

// Stage is how far a match has come.
type Stage string

// The stages, in order.
const (
	// Choosing is a challenge whose game has not been picked yet.
	Choosing Stage = "choosing"
	Open     Stage = "open"
	Playing  Stage = "playing"
	Ended    Stage = "ended"
)

// Ending is why a match ended.
type Ending string

// The ways to end.
const (
	PlayedOut Ending = "played_out"
	Resigned  Ending = "resigned"
	Declined  Ending = "declined"
	Cancelled Ending = "cancelled"
)

// The challenger sits north: whoever accepts is there, and so moves first.
const (
	Challenger = engine.North
	Invitee    = engine.South
)

// Match is a challenge, and the game that it becomes. Its JSON is the stored format.
type Match struct {
	ID    ID          `json:"id"`
	Stage Stage       `json:"stage"`
	Seats [2]Seat     `json:"seats"`
	Game  engine.Game `json:"record,omitzero"`
	// Rev grows whenever a button drawn earlier would no longer mean the same.
	Rev int `json:"rev"`
	// Changed is when Rev last grew, and By is whose doing that was.
	Changed time.Time   `json:"changed"`
	By      engine.Side `json:"by"`
	// Untold is the first move that the player to move has not seen on a board.
	Untold int `json:"untold,omitempty"`
	// CallAt is when to call a player who was left to notice their turn.
	CallAt time.Time `json:"call_at,omitzero"`

	Started time.Time `json:"started,omitzero"`
	Ending  Ending    `json:"ending,omitempty"`
	// Result is Unfinished for a match that ended without one.
	Result engine.Result `json:"result,omitempty"`
}

// SideOf returns the side on which who sits, or is invited by name to sit.
func (m Match) SideOf(who Player) (engine.Side, bool) {
	for _, side := range []engine.Side{Challenger, Invitee} {
		if m.Seats[side].Player.Means(who) {
			return side, true
		}
	}
	return 0, false
}

// Has reports whether who sits in the match, or is invited by name.
func (m Match) Has(who Player) bool {
	_, ok := m.SideOf(who)
	return ok
}

// Awaited returns the side that must act next or, once the match has ended, the
// one that has yet to hear of it.
func (m Match) Awaited() engine.Side {
	switch m.Stage {
	case Choosing:
		return Challenger
	case Open:
		return Invitee
	case Playing:
		return m.Game.Position().Turn()
	default:
		return m.By.Other()
	}
}

// Awaits reports whether the match cannot go on without who.
func (m Match) Awaits(who Player) bool {
	return m.Stage != Ended && m.Seats[m.Awaited()].Player.Means(who)
}

// changed records that side, as who, changed the match.
func (m Match) changed(side engine.Side, who Player, now time.Time) Match {
	m.Seats[side].Player, m.Seats[side].Acted = who, now
	m.Rev++
	m.Changed, m.By, m.CallAt = now, side, time.Time{}
	return m
}

func (m Match) ended(why Ending, result engine.Result) Match {
	m.Stage, m.Ending, m.Result = Ended, why, result
	return m
}
