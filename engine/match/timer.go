package match

import (
	"time"

	"mancalabot/engine"
)

// The bounds of [Terms.PerMove].
const (
	MinPerMove = time.Minute
	MaxPerMove = 30 * day
)

const (
	day = 24 * time.Hour
	// watchWindow is how long after acting a player is taken to be watching the chat.
	watchWindow = 2 * time.Minute
	// challengeTimeout is how long a challenge stands.
	challengeTimeout = 7 * day
	// idleTimeout is how long a game lasts without a move. The warning comes closingNotice
	// before the end.
	idleTimeout   = 90 * day
	closingNotice = 7 * day
	// maxReminderLead is the longest that a reminder comes before its deadline.
	maxReminderLead = 12 * time.Hour
)

// Nudge is a kind of reminder that a move is awaited. Each is given at most once a turn.
type Nudge int

// The nudges, in order.
const (
	Reminded Nudge = iota + 1
	// Flagged means that the waiting player has been told of the missed deadline.
	Flagged
	// Warned means that the game is about to be closed.
	Warned
)

// Deadline returns when the move is due, or the zero time without a running clock.
func (m Match) Deadline() time.Time {
	if m.Stage != Playing || m.PerMove == 0 {
		return time.Time{}
	}
	return m.clockStart().Add(m.PerMove + m.Grace)
}

// clockStart returns the time from which this turn's timers count.
func (m Match) clockStart() time.Time { return m.Changed.Add(m.Paused) }

// Overdue reports whether the deadline has passed.
func (m Match) Overdue(now time.Time) bool {
	return !m.Deadline().IsZero() && !now.Before(m.Deadline())
}

// Closes returns when the match will end of itself if nobody acts.
func (m Match) Closes() time.Time {
	if m.IsChallenge() {
		return m.Changed.Add(challengeTimeout)
	}
	return m.clockStart().Add(idleTimeout)
}

// Excuse postpones the match's timers by the part of downtime, the bot's total so far,
// that it has not yet allowed for. Repeating the call changes nothing.
func (m Match) Excuse(downtime time.Duration) Match {
	if m.Stage != Ended && downtime > m.Excused {
		m.Changed, m.Excused = m.Changed.Add(downtime-m.Excused), downtime
	}
	return m
}

// FollowClock restates the match's timers for a clock that has been set back by behind in
// all, so that each has as long to run. When it started and ended stay as they were recorded.
func (m Match) FollowClock(behind time.Duration) Match {
	d := m.Behind - behind
	m.Behind = behind
	shift := func(t time.Time) time.Time {
		if t.IsZero() {
			return t
		}
		return t.Add(d)
	}
	m.CallAt, m.Seats[0].Acted, m.Seats[1].Acted = shift(m.CallAt), shift(m.Seats[0].Acted), shift(m.Seats[1].Acted)
	if m.Stage != Ended {
		m.Changed = shift(m.Changed)
	}
	return m
}

// Watching reports whether the side For acted so recently that it needs no mention.
func (m Match) Watching(now time.Time) bool {
	return (m.Stage == Playing || m.HasComputer()) && now.Sub(m.Seats[m.For].Acted) <= watchWindow
}

// CallLater schedules a mention of the side For. A move or an offer cancels it.
func (m Match) CallLater(now time.Time) Match {
	m.CallAt = now.Add(watchWindow)
	return m
}

// nudgeAt returns when a nudge is due, or the zero time if it does not apply.
func (m Match) nudgeAt(n Nudge) time.Time {
	switch {
	case m.Stage != Playing || n <= m.Nudged:
		return time.Time{}
	case n == Warned:
		return m.Closes().Add(-closingNotice)
	case m.HasComputer():
		return time.Time{} // nobody is kept waiting
	case n == Flagged:
		return m.Deadline()
	case m.PerMove == 0:
		return m.clockStart().Add(day)
	default:
		return m.Deadline().Add(-min(m.PerMove/4, maxReminderLead))
	}
}

// Due returns when the match next needs [Match.Wake], or the zero time.
func (m Match) Due() time.Time {
	due := m.CallAt
	if m.Stage == Ended {
		return due
	}
	for _, at := range [...]time.Time{m.nudgeAt(Reminded), m.nudgeAt(Flagged), m.nudgeAt(Warned), m.Closes(), m.Seats[0].Back, m.Seats[1].Back} {
		if !at.IsZero() && (due.IsZero() || at.Before(due)) {
			due = at
		}
	}
	return due
}

// Wake applies the timers that are due by now, and reports whether there is anything
// to show. Of several nudges that are due at once, only the last is given.
func (m Match) Wake(now time.Time) (next Match, news bool) {
	reached := func(at time.Time) bool { return !at.IsZero() && !now.Before(at) }
	awaitedIsBack := reached(m.Seats[m.Awaited()].Back)
	for _, side := range sides {
		if reached(m.Seats[side].Back) {
			m.Seats[side].Back = time.Time{}
		}
	}
	switch {
	case m.IsChallenge() && reached(m.Closes()):
		return m.withNewsFor(m.Challenger).ended(Lapsed, engine.Unfinished, now), true
	case m.Tournament != 0 && m.Overdue(now):
		return m.withNewsFor(m.Awaited().Other()).ended(TimedOut, winFor(m.Awaited().Other()), now), true
	case m.Stage == Playing && m.Nudged == Warned && reached(m.Closes()):
		return m.withNewsFor(m.Awaited()).ended(Abandoned, engine.Unfinished, now), true
	case reached(m.nudgeAt(Warned)):
		// However late the warning comes, the players get their week.
		m.Changed = m.Changed.Add(now.Sub(m.nudgeAt(Warned)))
		m.Nudged = Warned
		return m.withNewsFor(m.Awaited()), true
	case reached(m.nudgeAt(Flagged)):
		m.Nudged = Flagged
		return m.withNewsFor(m.Awaited().Other()), true
	case reached(m.nudgeAt(Reminded)):
		m.Nudged = Reminded
		return m.withNewsFor(m.Awaited()), true
	case awaitedIsBack:
		return m.withNewsFor(m.Awaited()), true
	case reached(m.CallAt):
		return m.withNewsFor(m.For), true
	}
	return m, false
}
