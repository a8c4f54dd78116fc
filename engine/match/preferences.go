package match

import (
	"time"
)

// Preferences are a player's own settings, which hold in all their games. The zero value is
// the default. Its JSON is the stored format.
type Preferences struct {
	// Confirm asks them to confirm each move before it is played.
	Confirm bool `json:"confirm,omitempty"`
	// Auto plays for them when they have only one legal move.
	Auto bool `json:"auto,omitempty"`
	// Mute turns off all mentions of them.
	Mute bool `json:"mute,omitempty"`
	// Alerts notifies them by private message.
	Alerts bool `json:"alerts,omitempty"`
	// Words shows the board in sentences on their own turns.
	Words bool `json:"words,omitempty"`
	// NoTips leaves the goal, the legend and the rules out of their first game of each kind.
	NoTips bool `json:"no_tips,omitempty"`
	// NoSayings keeps opponents' sayings and nudges from them.
	NoSayings bool  `json:"no_sayings,omitempty"`
	Quiet     Hours `json:"quiet,omitzero"`
	// Away stops their clocks outside tournaments.
	Away Absence `json:"away,omitzero"`
}

// Hours is a period of each day, which may span midnight.
type Hours struct {
	// From and To are minutes after midnight.
	From int `json:"from"`
	To   int `json:"to"`
	// Zone is an IANA name, or an offset such as "UTC+03:00".
	Zone string `json:"zone"`
}

// IsZero reports whether the period is empty.
func (h Hours) IsZero() bool { return h.From == h.To }

// NextNotifyTime returns the first time from now on that is outside the player's quiet
// hours, or false if they are muted. now must be in the zone of Quiet.
func (h Preferences) NextNotifyTime(now time.Time) (time.Time, bool) {
	if h.Mute {
		return time.Time{}, false
	}
	q, minute := h.Quiet, now.Hour()*60+now.Minute()
	if (minute-q.From+minutesPerDay)%minutesPerDay >= (q.To-q.From+minutesPerDay)%minutesPerDay {
		return now, true
	}
	date := now.Day()
	if minute > q.To {
		date++
	}
	// By the calendar and not by adding hours, since the clocks may change tonight.
	end := time.Date(now.Year(), now.Month(), date, 0, q.To, 0, 0, now.Location())
	if !end.After(now) {
		// The clocks went back, and the quiet hours are in the repeated hour.
		end = now.Truncate(time.Minute).Add(time.Duration((q.To-minute+minutesPerDay)%minutesPerDay) * time.Minute)
	}
	return end, true
}

const (
	// timeToAnswer is how much of a move's time must lie outside the player's quiet hours.
	timeToAnswer = 8 * time.Hour
	// maxGrace bounds what quiet hours add to a move, so that they cannot stall a game.
	maxGrace = 12 * time.Hour
)

// WithGrace extends the deadline of a turn whose clock starts now, so that the awaited player
// has time to answer outside their quiet hours. now must be in the zone of those hours.
func (m Match) WithGrace(h Preferences, now time.Time) Match {
	m.Grace = 0
	if m.Stage != Playing || !m.isSlow() || h.Mute || h.Quiet.IsZero() {
		return m
	}
	// An absence puts the start off, and after a hold some of the turn has passed.
	at := m.clockStart().In(now.Location())
	if at.Before(now) {
		at = now
	}
	if m.Bank > 0 {
		return m.withQuietBank(h, at)
	}
	needed := min(m.Deadline().Sub(at), timeToAnswer)
	for latest := m.Deadline().Add(maxGrace); needed > 0 && at.Before(latest); {
		at, _ = h.NextNotifyTime(at)
		awake := min(needed, h.Quiet.untilStart(at))
		at, needed = at.Add(awake), needed-awake
	}
	m.Grace = min(max(0, at.Sub(m.Deadline())), maxGrace)
	return m
}

// withQuietBank stops a bank for the first quiet hours from start on, if it lasts until then.
func (m Match) withQuietBank(h Preferences, start time.Time) Match {
	from := start
	if end, _ := h.NextNotifyTime(start); !end.After(start) {
		from = start.Add(h.Quiet.untilStart(start))
	}
	if end, _ := h.NextNotifyTime(from); from.Sub(m.clockStart()) < m.allowance() {
		m.GraceFrom, m.Grace = from.Sub(m.clockStart()), min(end.Sub(from), maxGrace)
	}
	return m
}

// NotifyTime returns when to notify the side m.Notify, whose preferences are h. That is after their
// quiet hours, unless waiting would leave them too little time before the deadline.
func (m Match) NotifyTime(h Preferences, now time.Time) (time.Time, bool) {
	at, ok := h.NextNotifyTime(now)
	if !ok || m.Deadline().IsZero() || m.Held || m.Notify != m.Awaited() || m.Overdue(now) || now.Before(m.Seats[m.Notify].Back) {
		return at, ok
	}
	if !m.isSlow() {
		return now, true
	}
	latest := m.Deadline().Add(-min(m.allowance(), timeToAnswer))
	if m.Bank > 0 && m.Grace == maxGrace {
		latest = m.clockStart().Add(m.GraceFrom + m.Grace) // their bank then runs again
	}
	first, _ := h.NextNotifyTime(m.clockStart().In(now.Location()))
	switch {
	case !first.After(latest) || !at.After(latest) || !now.Before(first):
		return at, true
	case now.After(latest):
		return now, true
	}
	return latest, true
}

// untilStart returns how long it is from a time outside the period until it next begins.
func (h Hours) untilStart(now time.Time) time.Duration {
	ahead := (h.From-now.Hour()*60-now.Minute()+minutesPerDay-1)%minutesPerDay + 1
	return now.Truncate(time.Minute).Add(time.Duration(ahead) * time.Minute).Sub(now)
}
