package match

import (
	"time"

	"mancalabot/engine"
)

// Challenge opens a match. With nobody invited it is open to all, and with no
// rules the challenger has yet to [Match.Choose] them.
func Challenge(from, to Player, rules engine.Ruleset, terms Terms, now time.Time) (Match, error) {
	return challenge(engine.North, from, to, rules, terms, now)
}

func challenge(side engine.Side, from, to Player, rules engine.Ruleset, terms Terms, now time.Time) (Match, error) {
	if to.Is(from) {
		return Match{}, ErrSelf
	}
	m := Match{Stage: Choosing, Terms: terms, Challenger: side}
	m.Seats[m.Invitee()].Player = to
	if !rules.IsZero() {
		m.Stage, m.Game = Open, engine.NewGame(rules)
	}
	return m.withActionBy(side, from, now).nextRevision(now), nil
}

// Rematch returns who's challenge to the same game, with the sides swapped.
func (m Match) Rematch(who Player, now time.Time) (Match, error) {
	next, err := m.rematch(who, now)
	next.FromSeek = m.FromSeek
	if err == nil && m.SetPosition {
		next = next.From(m.Game.Rewind(0))
	}
	return next, err
}

func (m Match) rematch(who Player, now time.Time) (Match, error) {
	side, ok := m.SideOf(who)
	opponent := m.Player(side.Other())
	switch {
	case m.Started.IsZero():
		return Match{}, ErrNotStarted
	case !ok:
		return Match{}, ErrNotPlayer
	case m.Stage != Ended:
		return Match{}, ErrNotOver
	case m.Conditions().NoRematch:
		return Match{}, ErrInTournament
	case m.HasNextSet():
		return Match{}, ErrMoreSets
	case opponent.Forgotten:
		return Match{}, ErrOpponentGone
	case opponent.IsComputer():
		next, err := PlayComputer(who, side.Other(), opponent.Computer, m.Game.Ruleset(), now)
		next.Terms = m.Terms
		return next, err
	}
	return challenge(side.Other(), who, opponent, m.Game.Ruleset(), m.Terms, now)
}

// Choose picks the game of a challenge that has none.
func (m Match) Choose(who Player, rules engine.Ruleset, now time.Time) (Match, error) {
	if err := m.checkChooser(who); err != nil {
		return m, err
	}
	m.Stage, m.Game, m.Draft = Open, engine.NewGame(rules), engine.Ruleset{}
	return m.withActionBy(m.Challenger, who, now).nextRevision(now), nil
}

// Redraft changes [Match.Draft] in a challenge whose game is yet to be chosen.
func (m Match) Redraft(who Player, draft engine.Ruleset, now time.Time) (Match, error) {
	if err := m.checkChooser(who); err != nil {
		return m, err
	}
	m.Draft = draft
	return m.withActionBy(m.Challenger, who, now).nextRevision(now), nil
}

// ChooseSets changes the number of sets of a challenge whose game is yet to be chosen.
func (m Match) ChooseSets(who Player, sets int, now time.Time) (Match, error) {
	if err := m.checkChooser(who); err != nil {
		return m, err
	}
	m.Sets = sets
	return m.withActionBy(m.Challenger, who, now).nextRevision(now), nil
}

// Accept seats who and starts the game.
func (m Match) Accept(who Player, now time.Time) (Match, error) {
	if err := m.checkInvitee(who); err != nil {
		return m, err
	}
	m.Stage, m.Started, m.Code = Playing, now, ""
	return m.withActionBy(m.Invitee(), who, now).nextRevision(now), nil
}

// Decline turns down a challenge that names who.
func (m Match) Decline(who Player, now time.Time) (Match, error) {
	if err := m.checkInvitee(who); err != nil {
		return m, err
	}
	if m.OpenToAll() {
		return m, ErrOpenToAll
	}
	return m.withActionBy(m.Invitee(), who, now).ended(Declined, engine.Unfinished, now), nil
}

// Cancel withdraws who's own challenge.
func (m Match) Cancel(who Player, now time.Time) (Match, error) {
	if err := m.checkChallenger(who); err != nil {
		return m, err
	}
	return m.withActionBy(m.Challenger, who, now).ended(Cancelled, engine.Unfinished, now), nil
}

// IsChallenge reports whether the match is still waiting to start.
func (m Match) IsChallenge() bool { return m.Stage == Choosing || m.Stage == Open }

// OpenToAll reports whether the challenge names nobody.
func (m Match) OpenToAll() bool { return m.Player(m.Invitee()).IsZero() }

func (m Match) checkChallenge() error {
	switch m.Stage {
	case Ended:
		return ErrEnded
	case Playing:
		return ErrStarted
	default:
		return nil
	}
}

func (m Match) checkInvitee(who Player) error {
	if err := m.checkChallenge(); err != nil {
		return err
	}
	switch {
	case m.Player(m.Challenger).Is(who):
		return ErrOwnChallenge
	case !m.OpenToAll() && !m.Player(m.Invitee()).Is(who):
		return ErrNotInvited
	case m.Stage == Choosing:
		return ErrNotChosen
	}
	return nil
}

func (m Match) checkChallenger(who Player) error {
	if err := m.checkChallenge(); err != nil {
		return err
	}
	if !m.Player(m.Challenger).Is(who) {
		return ErrNotChallenger
	}
	return nil
}

func (m Match) checkChooser(who Player) error {
	if err := m.checkChallenger(who); err != nil {
		return err
	}
	if m.Stage != Choosing {
		return ErrStale
	}
	return nil
}
