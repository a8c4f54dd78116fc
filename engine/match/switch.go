package match

import (
	"time"

	"mancalabot/engine"
)

// Countered means that the invitee has proposed another game, and is now the challenger.
const Countered Note = "countered"

// Switchable reports whether the game may still be changed for another: it is a
// challenge, or a game against the computer in which the person has not moved.
func (m Match) Switchable() bool {
	if m.SetPosition {
		return false
	}
	return m.Stage == Open || m.Stage == Playing && m.HasComputer() && m.Series.Played == 0 && m.Seats[m.Challenger].Seen == 0 && m.Game.Len() <= 1
}

// Switch changes the game for another. An invitee who does so becomes the challenger,
// so that nobody has to play a game that they did not agree to. The sides stay.
func (m Match) Switch(who Player, rules engine.Ruleset, now time.Time) (Match, error) {
	side, seated := m.SideOf(who)
	switch {
	case m.Stage == Ended:
		return m, ErrEnded
	case !m.Switchable():
		return m, ErrStale
	case !seated && m.IsChallenge():
		return m, ErrNotChallenger
	case !seated:
		return m, ErrNotPlayer
	}
	m.Game, m.FirstUnshownMove, m.Seats[side.Other()].Seen = engine.NewGame(rules), 0, 0
	m = m.withActionBy(side, who, now).nextRevision(now)
	if side != m.Challenger {
		m.Challenger, m.Note = side, Countered
		m = m.notifying(side.Other())
	}
	return m, nil
}
