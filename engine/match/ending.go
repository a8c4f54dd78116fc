package match

import (
	"cmp"
	"time"

	"mancalabot/engine"
)

// Resign gives the game to who's opponent.
func (m Match) Resign(who Player, rev int, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, rev)
	if err != nil {
		return m, err
	}
	return m.withActionBy(side, who, now).ended(Resigned, winFor(side.Other()), now), nil
}

// Claim wins the game for who, whose opponent has let the deadline pass.
func (m Match) Claim(who Player, rev int, now time.Time) (Match, error) {
	side, err := m.checkPlayer(who, rev)
	switch {
	case err != nil:
		return m, err
	case !m.Timed():
		return m, ErrNoClock
	case side == m.Awaited():
		return m, ErrOwnTurn
	case m.Held:
		return m, ErrHeld
	case m.ClockStopped():
		return m, ErrClockStopped
	case !m.Overdue(now):
		return m, ErrInTime
	}
	return m.withActionBy(side, who, now).ended(TimedOut, winFor(side), now), nil
}

// Abort ends a match without a result. An admin may abort others' games. A player may
// abort only until both sides have moved, so that they cannot escape a loss, or at any
// time against the computer.
func (m Match) Abort(who Player, admin bool, now time.Time) (Match, error) {
	side, seated := m.SideOf(who)
	switch {
	case m.Stage == Ended:
		return m, ErrEnded
	case m.Conditions().NoAbort:
		return m, ErrInTournament
	case seated && !m.HasComputer() && m.Series.Played > 0:
		return m, ErrLaterSet
	case seated && !m.HasComputer() && m.bothHaveMoved():
		return m, ErrUnderWay
	case seated:
		m = m.withActionBy(side, who, now)
	case !admin:
		return m, ErrNotAdmin
	default:
		m = m.notifying(m.Awaited())
	}
	return m.ended(Aborted, engine.Unfinished, now), nil
}

func (m Match) bothHaveMoved() bool {
	if m.Stage != Playing {
		return false
	}
	first := m.Game.Rewind(0).Position().Turn()
	mover := first
	for _, after := range m.Game.All() {
		if mover != first {
			return true
		}
		mover = after.Turn()
	}
	return false
}

// Leave takes who out of a match at any stage: they resign a game, and cancel or
// decline a challenge.
func (m Match) Leave(who Player, now time.Time) Match {
	side, ok := m.SideOf(who)
	if !ok || m.Stage == Ended {
		return m
	}
	m = m.withActionBy(side, who, now)
	switch {
	case m.Stage == Playing:
		m.Series.Conceded = m.HasSets() || m.Conditions().ExtraSets
		return m.ended(Resigned, winFor(side.Other()), now)
	case side == m.Challenger:
		return m.ended(Cancelled, engine.Unfinished, now)
	default:
		return m.ended(Declined, engine.Unfinished, now)
	}
}

// Remove takes who out of a match at the wish of by. It is like [Match.Leave], but
// leaves a running game unrated if by is somebody else.
func (m Match) Remove(who, by Player, now time.Time) Match {
	side, seated := m.SideOf(who)
	if !seated || m.Stage != Playing || who.Is(by) {
		return m.Leave(who, now)
	}
	m.Series.Conceded, m.Remover = true, Player{ID: by.ID, Name: cmp.Or(by.Name, by.Handle)}
	// The removed player is the one to notify, or they would not learn why their game has ended.
	return m.notifying(side).ended(Removed, winFor(side.Other()), now)
}

func winFor(side engine.Side) engine.Result {
	if side == engine.South {
		return engine.SouthWins
	}
	return engine.NorthWins
}

// Record counts a player's results.
type Record struct{ Won, Drawn, Lost int }

// Games returns how many results there are.
func (r Record) Games() int { return r.Won + r.Drawn + r.Lost }

// Plus returns the two records together.
func (r Record) Plus(s Record) Record {
	return Record{r.Won + s.Won, r.Drawn + s.Drawn, r.Lost + s.Lost}
}
