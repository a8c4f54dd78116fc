package puzzle

import (
	"testing"
	"time"

	"mancalabot/bot/input/typed"
)

func TestADailyPostFollowsTheLocalClock(t *testing.T) {
	for _, c := range []struct {
		name, zone        string
		minute            int
		posted, now, want string
	}{
		{"later today", "Europe/Istanbul", 540, "03-01 06:00", "03-02 05:00", "03-02 06:00"},
		{"after days away, only today's", "Europe/Istanbul", 540, "02-20 06:00", "03-02 12:00", "03-02 06:00"},
		{"moved to later on a day that has had one", "Europe/Istanbul", 1200, "03-02 06:00", "03-02 12:00", "03-03 17:00"},
		{"the day is the zone's", "Pacific/Auckland", 540, "03-01 20:00", "03-02 01:00", "03-02 20:00"},
		{"clocks go forward", "Europe/Berlin", 540, "03-28 08:00", "03-28 08:00", "03-29 07:00"},
		{"clocks go back", "Europe/Berlin", 540, "10-24 07:00", "10-24 07:00", "10-25 08:00"},
		{"a skipped time, east", "Europe/Berlin", 150, "03-28 01:30", "03-28 01:30", "03-29 01:00"},
		{"a skipped time, west", "America/New_York", 150, "03-07 07:30", "03-07 07:30", "03-08 07:00"},
		{"a skipped midnight", "America/Havana", 0, "03-07 05:00", "03-07 05:00", "03-08 05:00"},
		{"a repeated time comes once", "America/New_York", 90, "11-01 05:30", "11-01 06:10", "11-02 06:30"},
	} {
		utc := func(text string) time.Time { at, _ := time.Parse("2006-01-02 15:04", "2026-"+text); return at }
		zone, _ := typed.Zone(c.zone)
		d := Daily{Minute: c.minute, Post: DailyPost{Due: utc(c.posted)}}
		if got := d.Due(utc(c.now).In(zone)); !got.Equal(utc(c.want)) {
			t.Errorf("%s: due at %v, want %s", c.name, got.UTC(), c.want)
		}
	}
}
