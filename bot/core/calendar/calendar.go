// Package calendar keeps things at their local time of day, through changes of the clocks.
package calendar

import "time"

// Date returns the day that t's calendar shows, as a midnight in UTC.
func Date(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// TimeOn returns when a zone's clocks show so many minutes after midnight on a [Date]. If they skip
// that time, it is when they change.
func TimeOn(day time.Time, minute int, zone *time.Location) time.Time {
	at := time.Date(day.Year(), day.Month(), day.Day(), 0, minute, 0, 0, zone)
	start, end := at.ZoneBounds()
	switch shown := int(Date(at).Sub(day).Minutes()) + at.Hour()*60 + at.Minute(); {
	case shown < minute:
		return end
	case shown > minute:
		return start
	default:
		return at
	}
}
