package match

import (
	"cmp"
	"time"

	"mancalabot/engine"
)

// Saying is a set phrase that a player can put on the opponent's board. It is stored, so it never changes.
type Saying string

// Sayings are in the order of a game.
var Sayings = []Saying{
	"hello", "good_luck", "have_fun", "nice_move", "oops", "thinking", "back_soon", "sorry", "thanks", "well_played", "good_game", "again",
}

// Said is a saying, and the revision and time at which it was said.
type Said struct {
	Saying Saying    `json:"saying"`
	Rev    int       `json:"rev"`
	At     time.Time `json:"at"`
}

const (
	// LastWord is how long after its end something can still be said in a game.
	LastWord = day
	// nudgePause is the least time between two nudges.
	nudgePause = day
)

// CanTalk returns why who may say nothing in the match, or nil.
func (m Match) CanTalk(who Player, now time.Time) error {
	switch {
	case m.Started.IsZero():
		return ErrNotStarted
	case !m.Has(who):
		return ErrNotPlayer
	case m.HasComputer():
		return ErrComputerIsSilent
	case !m.BetweenPeople():
		return ErrOpponentGone
	case m.Stage == Ended && now.Sub(m.Changed) > LastWord:
		return ErrEnded
	}
	return nil
}

// Say puts a saying of who's on the board. A player has one a move, and one more when the game has ended.
func (m Match) Say(who Player, s Saying, now time.Time) (Match, error) {
	side, _ := m.SideOf(who)
	if err := m.CanTalk(who, now); err != nil {
		return m, err
	}
	if m.HasSaid(who) {
		return m, ErrSaidAlready
	}
	m.Seats[side].Said, m.Seats[side].Acted = Said{s, m.Rev, now}, now
	return m, nil
}

// HasSaid reports whether who has used this move's saying.
func (m Match) HasSaid(who Player) bool {
	side, _ := m.SideOf(who)
	return m.Seats[side].Said.Rev == m.Rev
}

// AwaitsAnswer reports whether the last saying on the board is the opponent's.
func (m Match) AwaitsAnswer(side engine.Side) bool {
	theirs := m.Seats[side.Other()].Said
	return theirs.Saying != "" && theirs.At.After(m.Seats[side].Said.At)
}

// NudgedLately reports whether who has nudged in this game within a day.
func (m Match) NudgedLately(who Player, now time.Time) bool {
	side, seated := m.SideOf(who)
	return seated && now.Sub(m.Seats[side].Nudged).Abs() < nudgePause
}

// NudgeMover has who's opponent notified once more that it is their move. It changes no clock.
func (m Match) NudgeMover(who Player, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, m.Rev)
	switch err = cmp.Or(err, m.CanTalk(who, now)); {
	case err != nil:
		return m, err
	case side == m.Awaited():
		return m, ErrNudgeOwnTurn
	case m.timeAway(m.Awaited(), now) > 0:
		return m, ErrMoverAway
	case m.NudgedLately(who, now):
		return m, ErrNudgedAlready
	}
	m.Nudge, m.Seats[side].Nudged = true, now
	return m.withActionBy(side, who, now), nil
}
