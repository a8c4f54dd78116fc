package match

import (
	"time"

	"mancalabot/engine"
)

// Challenge opens a match. With nobody invited it is open to all, and with no
// rules the challenger has yet to [Match.Choose] them.
func Challenge(from, to Player, rules engine.Ruleset, now time.Time) (Match, error) {
	if to.Means(from) {
		return Match{}, ErrSelf
	}
	m := Match{Stage: Choosing}
	m.Seats[Invitee].Player = to
	if !rules.IsZero() {
		m.Stage, m.Game = Open, engine.NewGame(rules)
	}
	return m.changed(Challenger, from, now), nil
}

// Choose picks the game of a challenge that has none.
func (m Match) Choose(who Player, rules engine.Ruleset, now time.Time) (Match, error) {
	if err := m.withdrawable(who); err != nil {
		return m, err
	}
	if m.Stage != Choosing {
		return m, ErrStale
	}
	m.Stage, m.Game = Open, engine.NewGame(rules)
	return m.changed(Challenger, who, now), nil
}

// Accept seats who as south and starts the game.
func (m Match) Accept(who Player, now time.Time) (Match, error) {
	if err := m.answerable(who); err != nil {
		return m, err
	}
	m.Stage, m.Started = Playing, now
	return m.changed(Invitee, who, now), nil
}

// Decline turns down a challenge that names who.
func (m Match) Decline(who Player, now time.Time) (Match, error) {
	if err := m.answerable(who); err != nil {
		return m, err
	}
	if m.Seats[Invitee].Player.IsZero() {
		return m, ErrOpenToAll
	}
	return m.changed(Invitee, who, now).ended(Declined, engine.Unfinished), nil
}

// Cancel withdraws who's own challenge.
func (m Match) Cancel(who Player, now time.Time) (Match, error) {
	if err := m.withdrawable(who); err != nil {
		return m, err
	}
	return m.changed(Challenger, who, now).ended(Cancelled, engine.Unfinished), nil
}

// IsChallenge reports whether the match is still waiting to start.
func (m Match) IsChallenge() bool { return m.Stage == Choosing || m.Stage == Open }

func (m Match) pending() error {
	switch m.Stage {
	case Ended:
		return ErrEnded
	case Playing:
		return ErrStarted
	default:
		return nil
	}
}

func (m Match) answerable(who Player) error {
	if err := m.pending(); err != nil {
		return err
	}
	invitee := m.Seats[Invitee].Player
	switch {
	case m.Seats[Challenger].Player.Means(who):
		return ErrOwnChallenge
	case !invitee.IsZero() && !invitee.Means(who):
		return ErrNotInvited
	case m.Stage == Choosing:
		return ErrNotChosen
	}
	return nil
}

func (m Match) withdrawable(who Player) error {
	if err := m.pending(); err != nil {
		return err
	}
	if !m.Seats[Challenger].Player.Means(who) {
		return ErrNotChallenger
	}
	return nil
}
