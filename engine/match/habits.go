package match

import "time"

// Habits are how one player likes to play, in all their games. The zero value
// suits somebody who has never been asked. Its JSON is the stored format.
type Habits struct {
	// Confirm has each move confirmed before it is played.
	Confirm bool `json:"confirm,omitempty"`
	// Auto has their only legal move played for them.
	Auto bool `json:"auto,omitempty"`
	// Mute means that they are never called.
	Mute bool `json:"mute,omitempty"`
	// Alerts has them called by private message.
	Alerts bool `json:"alerts,omitempty"`
	// Words has the board in sentences on their own turns.
	Words bool  `json:"words,omitempty"`
	Quiet Hours `json:"quiet,omitzero"`
}

// Hours is a stretch of each day, which may span midnight.
type Hours struct {
	// From and To are minutes after midnight.
	From int `json:"from"`
	To   int `json:"to"`
	// Zone is an IANA name, or an offset such as "UTC+03:00".
	Zone string `json:"zone"`
}

// IsZero reports whether the stretch is empty.
func (h Hours) IsZero() bool { return h.From == h.To }

// NextCall returns the first time from now on at which the player may be
// called, if there is one. Give now in the zone of their quiet hours.
func (h Habits) NextCall(now time.Time) (time.Time, bool) {
	if h.Mute {
		return time.Time{}, false
	}
	const minutes = 24 * 60
	q, minute := h.Quiet, now.Hour()*60+now.Minute()
	if (minute-q.From+minutes)%minutes >= (q.To-q.From+minutes)%minutes {
		return now, true
	}
	date := now.Day()
	if minute > q.To {
		date++
	}
	// By the calendar and not by adding hours, since the clocks may change tonight.
	end := time.Date(now.Year(), now.Month(), date, 0, q.To, 0, 0, now.Location())
	if !end.After(now) {
		// They went back, and this is the second time round.
		end = now.Truncate(time.Minute).Add(time.Duration((q.To-minute+minutes)%minutes) * time.Minute)
	}
	return end, true
}
