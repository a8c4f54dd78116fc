package match

import "time"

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
	Words bool  `json:"words,omitempty"`
	Quiet Hours `json:"quiet,omitzero"`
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
