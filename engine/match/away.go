package match

import (
	"time"

	"mancalabot/engine"
)

// The bounds of time away: the least at once, and the most in a calendar year.
const (
	MinAway = time.Hour
	MaxAway = 30 * day
)

// Absence is a player's account of time away. The zero value has the whole year's left.
type Absence struct {
	// Until is when their latest absence ends.
	Until time.Time `json:"until,omitzero"`
	// Used is the length of all the absences that began in Year, by UTC.
	Used time.Duration `json:"used,omitempty"`
	Year int           `json:"year,omitempty"`
}

// Covers reports whether the player is away at the given time.
func (a Absence) Covers(now time.Time) bool { return now.Before(a.Until) }

// Left returns how much of this year's time away has been neither used nor booked.
func (a Absence) Left(now time.Time) time.Duration {
	if a.Year != now.UTC().Year() {
		return MaxAway
	}
	return MaxAway - a.Used
}

// End ends the absence now, and gives back what was left of it.
func (a Absence) End(now time.Time) Absence {
	if a.Covers(now) {
		a.Used = max(0, a.Used-a.Until.Sub(now))
	}
	a.Until = time.Time{}
	return a
}

// Begin starts an absence in place of any that is running, and reports whether there is time left for it.
func (a Absence) Begin(length time.Duration, now time.Time) (Absence, bool) {
	left := a.End(now).Left(now)
	if length < MinAway || length > left {
		return a, false
	}
	return Absence{Until: now.Add(length), Used: MaxAway - left + length, Year: now.UTC().Year()}, true
}

// WithAbsence stops side's clock until their absence ends, or starts it again if that is
// over. It changes nothing under [Conditions.NoTimeAway], nor for a player who has missed the deadline.
func (m Match) WithAbsence(side engine.Side, a Absence, now time.Time) Match {
	awaited := side == m.Awaited()
	if m.Stage != Playing || m.Conditions().NoTimeAway || awaited && m.Overdue(now) {
		return m
	}
	before := m.timeAway(side, now)
	if a.Covers(now) {
		m.Seats[side].Back = a.Until
	} else if before > 0 {
		// A time that has passed is left for RunTimers, which calls the player.
		m.Seats[side].Back = time.Time{}
	}
	if awaited {
		m.Paused = max(0, m.Paused+m.timeAway(side, now)-before)
	}
	return m
}

// timeAway returns how much longer a side is away. The bound is for a clock that has been set back.
func (m Match) timeAway(side engine.Side, now time.Time) time.Duration {
	return min(max(0, m.Seats[side].Back.Sub(now)), MaxAway)
}
