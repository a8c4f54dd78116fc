package match

import (
	"slices"
	"time"

	"mancalabot/engine"
)

const (
	day           = 24 * time.Hour
	minutesPerDay = 24 * 60
	// activeWindow is how long after acting a player is taken to be watching the chat.
	activeWindow = 2 * time.Minute
	// challengeTimeout is how long a challenge stands.
	challengeTimeout = 7 * day
	// idleTimeout is how long a game lasts without a move. The warning comes closingNotice
	// before the end.
	idleTimeout   = 90 * day
	closingNotice = 7 * day
	// maxReminderLead is the longest that a reminder comes before its deadline.
	maxReminderLead = 12 * time.Hour
	// stoppedCheck is how often a stopped clock is due, in case its board is no longer on the way.
	stoppedCheck = time.Minute
)

// Reminder is a kind of reminder that a move is awaited. Each is given at most once a turn.
type Reminder int

// The reminders, in order.
const (
	Reminded Reminder = iota + 1
	// Flagged means that the waiting player has been told of the missed deadline.
	Flagged
	// Warned means that the game is about to be closed.
	Warned
)

// Deadline returns when the move is due, or the zero time without a clock. While
// the clock is stopped, the move will be due no sooner.
func (m Match) Deadline() time.Time {
	if m.Stage != Playing || !m.Timed() {
		return time.Time{}
	}
	return m.clockStart().Add(m.allowance() + m.Grace)
}

// clockStart returns the time from which this turn's timers count.
func (m Match) clockStart() time.Time { return m.Changed.Add(m.Paused) }

// Overdue reports whether the deadline has passed.
func (m Match) Overdue(now time.Time) bool {
	return !m.Deadline().IsZero() && !m.ClockStopped() && !now.Before(m.Deadline())
}

// ClockStopped reports whether the clock is held, or is waiting for the mover's board to be delivered.
func (m Match) ClockStopped() bool { return !m.Stopped.IsZero() }

// AwaitsDelivery reports whether the clock will run once the mover has their board.
func (m Match) AwaitsDelivery() bool { return m.ClockStopped() && !m.Held }

// StopClock stops the clock, if there is one, until [Match.ResumeClock].
func (m Match) StopClock(now time.Time) Match {
	if m = m.ResumeClock(now); !m.Deadline().IsZero() && !m.Held {
		m.Stopped = now
	}
	return m
}

// ResumeClock lets a stopped clock run on, with as long left as it had, unless it is held.
func (m Match) ResumeClock(now time.Time) Match {
	if m.AwaitsDelivery() {
		m.Changed, m.Stopped = m.Changed.Add(max(0, now.Sub(m.Stopped))), time.Time{}
	}
	return m
}

// shifted moves a time by d, unless it is zero.
func shifted(t time.Time, d time.Duration) time.Time {
	if t.IsZero() {
		return t
	}
	return t.Add(d)
}

// Closes returns when the match will end by itself if nobody acts.
func (m Match) Closes() time.Time {
	if m.IsChallenge() {
		return m.Changed.Add(challengeTimeout)
	}
	return m.clockStart().Add(idleTimeout)
}

// AddDowntime postpones the match's timers by the downtime that is new to it. downtime
// is the total so far, so repeating the call changes nothing.
func (m Match) AddDowntime(downtime time.Duration) Match {
	if m.Stage != Ended && downtime > m.Downtime {
		d := downtime - m.Downtime
		m.Changed, m.Stopped, m.Downtime = m.Changed.Add(d), shifted(m.Stopped, d), downtime
	}
	return m
}

// ShiftForClockChange shifts the match's timers after the system clock has been set back, so that each has
// as long left to run. total is by how much, in all. The times of its start and end stay as recorded.
func (m Match) ShiftForClockChange(total time.Duration) Match {
	d := m.ClockSetBack - total
	m.ClockSetBack = total
	m.CallAt, m.Seats[0].Acted, m.Seats[1].Acted = shifted(m.CallAt, d), shifted(m.Seats[0].Acted, d), shifted(m.Seats[1].Acted, d)
	if m.Stage != Ended {
		m.Changed, m.Stopped = shifted(m.Changed, d), shifted(m.Stopped, d)
	}
	return m
}

// ActedRecently reports whether the side to notify acted so recently that it needs no mention.
func (m Match) ActedRecently(now time.Time) bool {
	return (m.Stage == Playing || m.HasComputer()) && now.Sub(m.Seats[m.Notify].Acted) <= activeWindow
}

// LastActed returns when either player last did something.
func (m Match) LastActed() time.Time {
	return slices.MaxFunc([]time.Time{m.Seats[0].Acted, m.Seats[1].Acted, m.Started}, time.Time.Compare)
}

// CallLater schedules a mention of the side to notify. A move or an offer cancels it.
func (m Match) CallLater(now time.Time) Match {
	m.CallAt = now.Add(activeWindow)
	if m.isSlow() && m.allowance() < 2*activeWindow {
		// Nobody watches a slow game, and this bank could run out first.
		m.CallAt = now
	}
	return m
}

// reminderAt returns when a reminder is due, or the zero time if it does not apply.
func (m Match) reminderAt(n Reminder) time.Time {
	switch {
	case m.Stage != Playing || n <= m.LastReminder || m.ClockStopped():
		return time.Time{}
	case n == Warned:
		return m.Closes().Add(-closingNotice)
	case m.HasComputer():
		return time.Time{} // nobody is kept waiting
	case n == Flagged:
		return m.Deadline()
	case !m.Timed():
		return m.clockStart().Add(day)
	case m.allowance() < MinClock:
		return time.Time{} // a new board would only be in the player's way
	default:
		return m.Deadline().Add(-min(m.allowance()/4, maxReminderLead))
	}
}

// Due returns when the match next needs [Match.RunTimers], or the zero time.
func (m Match) Due() time.Time {
	due := m.CallAt
	if m.Stage == Ended || m.Held {
		return due
	}
	for _, at := range [...]time.Time{
		m.reminderAt(Reminded), m.reminderAt(Flagged), m.reminderAt(Warned), m.Closes(), m.Seats[0].Back, m.Seats[1].Back, shifted(m.Stopped, stoppedCheck),
	} {
		if !at.IsZero() && (due.IsZero() || at.Before(due)) {
			due = at
		}
	}
	return due
}

// RunTimers applies the timers that are due by now, and reports whether there is anything
// to show. Of several reminders that are due at once, only the last is given.
func (m Match) RunTimers(now time.Time) (next Match, news bool) {
	reached := func(at time.Time) bool { return !at.IsZero() && !now.Before(at) }
	awaitedIsBack := reached(m.Seats[m.Awaited()].Back)
	for _, side := range sides {
		if reached(m.Seats[side].Back) {
			m.Seats[side].Back = time.Time{}
		}
	}
	switch {
	case m.IsChallenge() && reached(m.Closes()):
		return m.notifying(m.Challenger).ended(Lapsed, engine.Unfinished, now), true
	case m.Conditions().ForfeitsOnTime && m.Overdue(now):
		return m.notifying(m.Awaited().Other()).ended(TimedOut, winFor(m.Awaited().Other()), now), true
	case m.Stage == Playing && m.LastReminder == Warned && reached(m.Closes()):
		return m.notifying(m.Awaited()).ended(Abandoned, engine.Unfinished, now), true
	case reached(m.reminderAt(Warned)):
		// However late the warning comes, the players get their week.
		m.Changed = m.Changed.Add(now.Sub(m.reminderAt(Warned)))
		m.LastReminder = Warned
		return m.notifying(m.Awaited()), true
	case reached(m.reminderAt(Flagged)):
		m.LastReminder = Flagged
		return m.notifying(m.Awaited().Other()), true
	case reached(m.reminderAt(Reminded)):
		m.LastReminder = Reminded
		return m.notifying(m.Awaited()), true
	case awaitedIsBack:
		return m.notifying(m.Awaited()), true
	case reached(m.CallAt):
		return m.notifying(m.Notify), true
	}
	return m, false
}
