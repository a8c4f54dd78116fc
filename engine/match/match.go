// Package match is the game around a position: who sits where, who must act next and
// by when, what is on offer, and how it ended.
//
// It is pure. An action takes a match and the time, and returns the next match or a
// [Refusal]. The caller draws lots: an action that may need one takes its winner.
package match

import (
	"cmp"
	"strings"
	"time"

	"mancalabot/engine"
)

// ID is the number by which players name a game.
type ID uint64

// PlayerID identifies a player. This package only compares them.
type PlayerID string

// Player is who sits in a seat. In a challenge the invitee may have only a
// Handle, or be zero, which leaves the seat open to all.
type Player struct {
	ID     PlayerID `json:"id,omitempty"`
	Name   string   `json:"name,omitempty"`
	Handle string   `json:"handle,omitempty"`
	// Language is the one in which they read the bot, if known.
	Language string `json:"language,omitempty"`
	// Computer is set, and nothing else, where the bot itself plays.
	Computer Level `json:"computer,omitempty"`
	// Forgotten is set, and nothing else, for a player whose data has been erased.
	Forgotten bool `json:"forgotten,omitempty"`
}

// IsZero reports whether p names nobody.
func (p Player) IsZero() bool { return p == Player{} }

// Is reports whether who is the person that p names. A handle can pass to somebody
// else, so it is compared only if p has no id.
func (p Player) Is(who Player) bool {
	if p.ID != "" || p.IsComputer() {
		return p.ID == who.ID && p.Computer == who.Computer
	}
	return p.Handle != "" && strings.EqualFold(p.Handle, who.Handle)
}

// Seat is one side of a match.
type Seat struct {
	Player Player `json:"player,omitzero"`
	// Acted is when the player last did something in this match.
	Acted time.Time `json:"acted,omitzero"`
	// Seen is the length of the game just after this player's last move, or 0 before their first.
	Seen int `json:"seen,omitempty"`
	// Plans are secret from everyone else.
	Plans Plans `json:"plans,omitempty"`
	// Rating is what the result did to this player's rating. It is zero if that is not known, and after their first rated game of a kind.
	Rating RatingChange `json:"rating,omitzero"`
	// Back is when the player's absence ends. It is zero unless they are away.
	Back time.Time `json:"back,omitzero"`
	// Spent is how far their bank has fallen since the start. It is negative if the bank has grown.
	Spent time.Duration `json:"spent,omitempty"`
	// Said is their latest saying, until the opponent has had a move in which to read it.
	Said Said `json:"said,omitzero"`
	// Nudged is when they last nudged the opponent.
	Nudged time.Time `json:"nudged,omitzero"`
	// Befriends is set once they have asked to be friends with a stranger, and AskedRematch once they have asked one for a rematch.
	Befriends    bool `json:"befriends,omitempty"`
	AskedRematch bool `json:"asked_rematch,omitempty"`
}

// RatingChange is a rating before and after a game, as players see it.
type RatingChange struct {
	Before int `json:"before"`
	After  int `json:"after"`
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
	PlayedOut  Ending = "played_out"
	Resigned   Ending = "resigned"
	TimedOut   Ending = "timed_out"
	DrawAgreed Ending = "draw_agreed"
	// Removed means that [Match.Remover] took the loser out of a tournament.
	Removed Ending = "removed"

	// These leave no result.
	Declined  Ending = "declined"
	Cancelled Ending = "cancelled"
	Lapsed    Ending = "lapsed"
	Abandoned Ending = "abandoned"
	Aborted   Ending = "aborted"
)

// Match is a challenge, and the game that it becomes. Its JSON is the stored format.
type Match struct {
	ID    ID          `json:"id"`
	Stage Stage       `json:"stage"`
	Seats [2]Seat     `json:"seats"`
	Game  engine.Game `json:"record,omitzero"`
	// Draft is the game whose house rules the challenger is picking, while the stage is Choosing.
	Draft engine.Ruleset `json:"draft,omitzero"`
	// PickingTerms is set while the challenger is picking the terms instead.
	PickingTerms bool `json:"picking_terms,omitempty"`
	Terms
	// Challenger is the side that made the challenge. It is usually north, so that whoever accepts moves first.
	Challenger engine.Side `json:"challenger"`
	// Code lets whoever knows it accept from any chat.
	Code string `json:"code,omitempty"`

	// Rev is the revision. It grows with every change that makes earlier buttons stale.
	Rev int `json:"rev"`
	// Changed is when Rev last grew, moved later by any time in which the awaited player
	// could not move. Deadlines count from it.
	Changed time.Time `json:"changed"`
	// Stopped is when the clock was stopped to wait for that player's board. It is zero while the clock runs.
	Stopped time.Time `json:"stopped,omitzero"`
	// Held keeps the clock stopped, whatever is played, until [Match.Release]. An ended game passes it on to the next set.
	Held bool `json:"held,omitempty"`
	// Downtime is how much of the platform's total downtime has been added to Changed. See [Match.AddDowntime].
	Downtime time.Duration `json:"excused,omitempty"`
	// ClockSetBack is the total by which the system clock had been set back when [Match.ShiftForClockChange] last ran.
	ClockSetBack time.Duration `json:"behind,omitempty"`
	// Paused is the time that the awaited player's absence adds to all of this turn's timers.
	// Grace is the time that their quiet hours add to its deadline. A bank stands still for that long, from GraceFrom into the turn.
	Paused    time.Duration `json:"paused,omitempty"`
	Grace     time.Duration `json:"grace,omitempty"`
	GraceFrom time.Duration `json:"grace_from,omitempty"`
	// LastReminder is the last reminder given in this revision, or 0.
	LastReminder Reminder `json:"nudged,omitempty"`
	// Nudge is set once the awaited player has been nudged in this revision.
	Nudge bool `json:"nudge,omitempty"`

	// Notify is the side to notify of the latest change.
	Notify engine.Side `json:"for"`
	// CallAt is when to mention that side, if the mention has been postponed.
	CallAt time.Time `json:"call_at,omitzero"`
	// FirstUnshownMove is the index of the first move that the next board describes.
	FirstUnshownMove int `json:"untold,omitempty"`
	// Note is shown with that board.
	Note Note `json:"aside,omitempty"`

	// Offer is the one that awaits an answer. Offered holds all that were made since the last move.
	Offer   Offer   `json:"offer,omitzero"`
	Offered []Offer `json:"offered,omitempty"`
	// Intent awaits its owner's confirmation.
	Intent Intent `json:"intent,omitzero"`
	// Previewing is set once the mover has asked to be told what a hole would do before it is played.
	Previewing bool `json:"previewing,omitempty"`

	Started time.Time `json:"started,omitzero"`
	Ending  Ending    `json:"ending,omitempty"`
	// Result is Unfinished for a match that ended without one.
	Result engine.Result `json:"result,omitempty"`
	// Unplayed is set if the result came before both sides had moved. It is stored, and not
	// worked out from the record, because such games were rated up to format 2 and stay so.
	Unplayed bool   `json:"unplayed,omitempty"`
	Remover  Player `json:"remover,omitzero"`
	// Next is the game that follows: the next set, or a rematch once one has been proposed.
	Next ID `json:"next,omitempty"`

	// OfferedLevel is the computer's level that the result suggests for the next game, if that is another.
	OfferedLevel Level `json:"offered_level,omitempty"`

	// FromSeek is set if a seek paired the players, in this game or the one that it follows from.
	FromSeek bool `json:"strangers,omitempty"`

	Series Series `json:"series,omitzero"`
	// Tournament is the one that the game belongs to, if any. All but that tournament go by [Match.Conditions].
	Tournament TournamentID `json:"tournament,omitempty"`
}

// Note is something that happened which the moves do not show.
type Note string

// The notes.
const (
	OfferDeclined Note = "declined"
	TakenBack     Note = "taken_back"
	// Forced means that the last move was a player's only one, and was made for them.
	Forced Note = "forced"
	// Planned means that the last move was a player's planned reply.
	Planned Note = "planned"
	// Countered means that the invitee has proposed another game, and is now the challenger.
	Countered Note = "countered"
)

var sides = [...]engine.Side{engine.South, engine.North}

// Player returns who sits on a side.
func (m Match) Player(side engine.Side) Player { return m.Seats[side].Player }

// Invitee returns the side that answers the challenge.
func (m Match) Invitee() engine.Side { return m.Challenger.Other() }

// SideOf returns the side on which who sits, or is invited by name to sit.
func (m Match) SideOf(who Player) (engine.Side, bool) {
	for _, side := range [...]engine.Side{m.Challenger, m.Invitee()} {
		if m.Player(side).Is(who) {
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

// Awaited returns the side that must act next. It means nothing once the match has ended.
func (m Match) Awaited() engine.Side {
	switch m.Stage {
	case Choosing:
		return m.Challenger
	case Playing:
		return m.Game.Position().Turn()
	default:
		return m.Invitee()
	}
}

// Awaits reports whether the match cannot go on without who.
func (m Match) Awaits(who Player) bool { return m.Stage != Ended && m.Player(m.Awaited()).Is(who) }

// Rateable reports whether the match's terms allow it to be rated.
func (m Match) Rateable() bool { return !m.Unrated && !m.AllowsHints() && !m.SetPosition }

// Rated reports whether the match has ended with a result that counts.
func (m Match) Rated() bool {
	return m.Result != engine.Unfinished && m.Rateable() && !m.Unplayed && m.Ending != Removed
}

// Names reports whether the match holds who's name or id.
func (m Match) Names(who Player) bool { return m.Has(who) || m.Remover.Is(who) }

// Without returns the match with who's name and id removed.
func (m Match) Without(who Player) Match {
	if side, ok := m.SideOf(who); ok {
		m.Seats[side] = Seat{Player: Player{Forgotten: true}}
	}
	if m.Remover.Is(who) {
		m.Remover = Player{Forgotten: true}
	}
	return m
}

// withActionBy records who's name and the time in side's seat, and makes the opponent the side to notify.
func (m Match) withActionBy(side engine.Side, who Player, now time.Time) Match {
	// A platform does not name the language with every event.
	who.Language = cmp.Or(who.Language, m.Player(side).Language)
	m.Seats[side].Player, m.Seats[side].Acted = who, now
	return m.notifying(side.Other())
}

func (m Match) notifying(side engine.Side) Match {
	m.Notify, m.CallAt = side, time.Time{}
	return m
}

// nextRevision makes old buttons stale, restarts the clock, and drops any offer, intent or preview.
func (m Match) nextRevision(now time.Time) Match {
	m.Rev++
	m.Changed, m.Stopped, m.LastReminder, m.Note = now, time.Time{}, 0, ""
	m.Offer, m.Offered, m.Intent, m.Previewing = Offer{}, nil, Intent{}, false
	m.Paused, m.Grace, m.GraceFrom, m.Nudge = 0, 0, 0, false
	if m.Stage == Ended {
		m.Seats[engine.South].Back, m.Seats[engine.North].Back = time.Time{}, time.Time{}
	} else {
		m = m.notifying(m.Awaited())
		m.Paused = m.timeAway(m.Awaited(), now)
	}
	if m.Held && m.Stage != Ended {
		m.Stopped = now
	}
	return m
}

func (m Match) ended(why Ending, result engine.Result, now time.Time) Match {
	m.Unplayed = result != engine.Unfinished && !m.bothHaveMoved()
	m.Stage, m.Ending, m.Result, m.Code = Ended, why, result, ""
	return m.withoutPlans().nextRevision(now)
}
