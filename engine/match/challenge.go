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
	m = m.withActionBy(side, from, now)
	if !rules.IsZero() {
		m.open(rules)
	}
	return m.nextRevision(now), nil
}

// open gives a challenge its game, and its challenger any side that they have asked for.
func (m *Match) open(rules engine.Ruleset) {
	m.Stage, m.Game, m.Draft, m.PickingTerms = Open, engine.NewGame(rules), engine.Ruleset{}, false
	switch m.Order {
	case First:
		m.seatChallenger(engine.South)
	case Second:
		m.seatChallenger(engine.North)
	default:
	}
}

func (m *Match) seatChallenger(side engine.Side) {
	if m.Order = ""; side != m.Challenger {
		m.Seats[0], m.Seats[1], m.Challenger = m.Seats[1], m.Seats[0], side
	}
}

// AfterLot gives the challenger a side, in a game that has just been accepted with the order [ByLot].
func (m Match) AfterLot(side engine.Side) Match {
	m.seatChallenger(side)
	return m.notifying(m.Awaited())
}

// Rematch returns who's challenge to the same game, with the sides swapped.
func (m Match) Rematch(who Player, now time.Time) (Match, error) {
	return m.RematchAt(who, m.Game.Ruleset(), m.Terms, now)
}

// RematchAt is [Match.Rematch] at any game, and on any terms.
func (m Match) RematchAt(who Player, rules engine.Ruleset, terms Terms, now time.Time) (Match, error) {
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
	}
	next, err := challenge(side.Other(), who, opponent, rules, terms, now)
	if err == nil && opponent.IsComputer() {
		next, err = next.Accept(opponent, now)
	}
	if err == nil && terms.SetPosition {
		next = next.From(m.Game.Rewind(0))
	}
	return next.Following(m), err
}

// Choose picks the game of a challenge that has none.
func (m Match) Choose(who Player, rules engine.Ruleset, now time.Time) (Match, error) {
	return m.revise(who, now, func(m *Match) { m.open(rules) })
}

// Redraft changes [Match.Draft] in a challenge whose game is yet to be chosen.
func (m Match) Redraft(who Player, draft engine.Ruleset, now time.Time) (Match, error) {
	return m.revise(who, now, func(m *Match) { m.Draft, m.PickingTerms = draft, false })
}

// ChooseTerms changes the terms of a challenge whose game is yet to be chosen, and sets [Match.PickingTerms].
func (m Match) ChooseTerms(who Player, terms Terms, picking bool, now time.Time) (Match, error) {
	return m.revise(who, now, func(m *Match) { m.Terms, m.PickingTerms = terms, picking })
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

func (m Match) checkInvitee(who Player) error {
	switch {
	case m.Stage == Ended:
		return ErrEnded
	case m.Stage == Playing:
		return ErrStarted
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
	switch {
	case m.Stage == Ended:
		return ErrEnded
	case m.Stage == Playing:
		return ErrStarted
	case !m.Player(m.Challenger).Is(who):
		return ErrNotChallenger
	}
	return nil
}

// revise changes a challenge whose game is yet to be chosen, which only its challenger may do.
func (m Match) revise(who Player, now time.Time, change func(*Match)) (Match, error) {
	if err := m.checkChallenger(who); err != nil {
		return m, err
	}
	if m.Stage != Choosing {
		return m, ErrStale
	}
	change(&m)
	return m.withActionBy(m.Challenger, who, now).nextRevision(now), nil
}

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
