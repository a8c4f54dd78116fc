package puzzle

import (
	"time"

	"mancalabot/bot/core/calendar"
)

// Due returns the time of today's post, which may have passed, or tomorrow's if today
// has had one. now must be in the zone of Zone.
func (d Daily) Due(now time.Time) time.Time {
	if !calendar.Date(d.Post.Due.In(now.Location())).Before(calendar.Date(now)) {
		return d.Tomorrow(now)
	}
	return calendar.TimeOn(calendar.Date(now), d.Minute, now.Location())
}

// Tomorrow returns the time of tomorrow's post. now must be in the zone of Zone.
func (d Daily) Tomorrow(now time.Time) time.Time {
	return calendar.TimeOn(calendar.Date(now).AddDate(0, 0, 1), d.Minute, now.Location())
}

// DaysSincePost counts the days of the calendar since the latest post. now must be in the zone of Zone.
func (d Daily) DaysSincePost(now time.Time) int {
	return int(calendar.Date(now).Sub(calendar.Date(d.Post.Due.In(now.Location()))) / (24 * time.Hour))
}
