package render

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// In returns the voice that gives times in zone. A person's zone is not for a group to see.
func (v Voice) In(zone *time.Location) Voice {
	v.zone = zone
	return v
}

// Moment fills a placeholder with a date and time. A platform may show it in each reader's
// own zone and words, so no suffix can follow it.
func (v Voice) Moment(name string, at time.Time) Arg {
	local := v.local(at)
	text := v.Label("date.moment", Number("Day", local.Day()), v.month(local),
		Word("Hour", local.Format("15")), Word("Minute", local.Format("04")))
	if local.Location().String() == "UTC" {
		text += " UTC"
	}
	return With(name, chat.Text{{Kind: chat.Time, Text: text, At: at}})
}

// Appointment is [Voice.Moment] with the weekday, for a time in a zone that a chat has chosen, which it names.
func (v Voice) Appointment(name string, at time.Time) Arg {
	text := v.Label("date.appointment", Word("Weekday", v.Weekday(at)), Number("Day", at.Day()), v.month(at),
		Word("Hour", at.Format("15")), Word("Minute", at.Format("04")), Word("Zone", v.Zone(at.Location().String())))
	return With(name, chat.Text{{Kind: chat.Time, Text: text, At: at}})
}

// Zone shortens a zone's name to its city, if it has one.
func (v Voice) Zone(zone string) string {
	switch {
	case zone == "Europe/Istanbul":
		return v.Label("date.istanbul")
	case strings.HasPrefix(zone, "Etc/"):
		return zone // "GMT+3" alone would be read with the opposite sign
	}
	return strings.ReplaceAll(path.Base(zone), "_", " ")
}

// Weekday names the day of the week.
func (v Voice) Weekday(at time.Time) string {
	return strings.Fields(v.Label("date.weekdays"))[at.Weekday()]
}

// Day fills a placeholder with a date and its year.
func (v Voice) Day(name string, at time.Time) Arg {
	local := v.local(at)
	return With(name, v.Say("date.day", Number("Day", local.Day()), v.month(local), Number("Year", local.Year())))
}

func (v Voice) local(at time.Time) time.Time { return at.In(cmp.Or(v.zone, time.UTC)) }

func (v Voice) month(at time.Time) Arg {
	return Word("Month", strings.Fields(v.Label("date.months"))[at.Month()-time.January])
}

// timeUnit is worded under duration.<name>.
type timeUnit struct {
	name   Key
	length time.Duration
}

var timeUnits = []timeUnit{{"days", 24 * time.Hour}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}}

// largestUnit returns the largest unit that is no longer than d, or else the smallest.
func largestUnit(d time.Duration) timeUnit {
	return timeUnits[slices.IndexFunc(timeUnits, func(u timeUnit) bool { return u.length <= max(d, time.Second) })]
}

// Duration writes a length of time in days, hours, minutes and seconds.
func (v Voice) Duration(d time.Duration) chat.Text {
	var parts []chat.Text
	for len(parts) == 0 || d >= time.Second {
		u := largestUnit(d)
		parts, d = append(parts, v.Say("duration."+u.name, Count(int(d/u.length)))), d%u.length
	}
	return Join(" ", parts...)
}

// roughly rounds a length of time to its largest unit and the next.
func roughly(d time.Duration) time.Duration {
	return d.Round(largestUnit(largestUnit(d).length - 1).length)
}

// Hours writes a stretch of the day as it would be typed.
func Hours(h match.Hours) string {
	return TimeOfDay(h.From) + "-" + TimeOfDay(h.To) + " " + h.Zone
}

// TimeOfDay writes so many minutes after midnight as a 24-hour clock shows them.
func TimeOfDay(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }
