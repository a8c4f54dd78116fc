package render

import (
	"fmt"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Moment fills a placeholder with a time, which a platform may show in each reader's own zone.
func Moment(name string, at time.Time) Arg {
	return With(name, chat.Text{{Kind: chat.Time, Text: at.UTC().Format("2006-01-02 15:04 UTC"), At: at}})
}

// Duration writes a length of time in days, hours and minutes.
func (v Voice) Duration(d time.Duration) chat.Text {
	var parts []chat.Text
	for _, unit := range []struct {
		key    Key
		length time.Duration
	}{{"duration.days", 24 * time.Hour}, {"duration.hours", time.Hour}, {"duration.minutes", time.Minute}} {
		if n := int(d / unit.length); n > 0 {
			parts = append(parts, v.Say(unit.key, Count(n)))
		}
		d %= unit.length
	}
	return Join(" ", parts...)
}

// Hours writes a stretch of the day as it would be typed.
func Hours(h match.Hours) string {
	return fmt.Sprintf("%02d:%02d-%02d:%02d %s", h.From/60, h.From%60, h.To/60, h.To%60, h.Zone)
}
