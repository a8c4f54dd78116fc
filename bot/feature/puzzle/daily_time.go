package puzzle

import "time"

// Due returns the time of today's post, which may have passed, or tomorrow's if today
// has had one. now must be in the zone of Zone.
func (d Daily) Due(now time.Time) time.Time {
	if !date(d.Post.Due.In(now.Location())).Before(date(now)) {
		return d.Tomorrow(now)
	}
	return d.timeOn(date(now), now.Location())
}

// Tomorrow returns the time of tomorrow's post. now must be in the zone of Zone.
func (d Daily) Tomorrow(now time.Time) time.Time {
	return d.timeOn(date(now).AddDate(0, 0, 1), now.Location())
}

// DaysSincePost counts the days of the calendar since the latest post. now must be in the zone of Zone.
func (d Daily) DaysSincePost(now time.Time) int {
	return int(date(now).Sub(date(d.Post.Due.In(now.Location()))) / (24 * time.Hour))
}

// date returns the day that t's calendar shows, as a midnight in UTC.
func date(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// timeOn returns the time of a day's post. If the clocks skip it, that is when they change.
func (d Daily) timeOn(day time.Time, zone *time.Location) time.Time {
	at := time.Date(day.Year(), day.Month(), day.Day(), 0, d.Minute, 0, 0, zone)
	start, end := at.ZoneBounds()
	switch shown := int(date(at).Sub(day).Minutes()) + at.Hour()*60 + at.Minute(); {
	case shown < d.Minute:
		return end
	case shown > d.Minute:
		return start
	default:
		return at
	}
}
