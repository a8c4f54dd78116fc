package match

import "time"

// Hold stops a running game's clock until [Match.Release]. Its players can still move.
func (m Match) Hold(now time.Time) Match {
	if m.Stage == Playing {
		m = m.StopClock(now)
		m.Held = m.ClockStopped()
	}
	return m
}

// Release ends a hold, and makes the mover the side to notify. They cannot have known when that would be, so they get back
// the time that this turn had taken. They get no more than the hold lasted, or a moment's hold would refill a clock.
func (m Match) Release(now time.Time) Match {
	if !m.Held {
		return m
	}
	taken := m.allowance() - m.TimeLeftAt(m.Awaited(), now)
	m.Changed = now.Add(-max(0, taken-max(0, now.Sub(m.Stopped))))
	m.Held, m.Stopped, m.LastReminder, m.Grace, m.GraceFrom = false, time.Time{}, 0, 0, 0
	return m.notifying(m.Awaited())
}
