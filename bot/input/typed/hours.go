package typed

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"mancalabot/engine/match"
)

// The ways in which quiet hours can be wrong.
var (
	ErrHours = errors.New("no such hours")
	ErrZone  = errors.New("no such zone")
)

const clockTime = `(\d{1,2})(?:[:.]?(\d\d))?\s*([ap]m\b)?`

var stretch = sync.OnceValue(func() *regexp.Regexp {
	until := strings.Join(Keywords("input.until"), "|")
	return regexp.MustCompile(`(?i)(?:^|\s)` + clockTime + `\s*(?:[-–—]|` + until + `|\s)\s*` + clockTime + `(.*)$`)
})

// Hours reads a stretch of the day and a zone: "22-8 Europe/Istanbul", or
// "10pm to 7:30am UTC+3". Before is the text before them. With [ErrZone], Zone is what was typed.
func Hours(text string) (h match.Hours, before string, err error) {
	found := stretch().FindStringSubmatch(text)
	if found == nil {
		return h, text, ErrHours
	}
	before = text[:len(text)-len(found[0])]
	from, okFrom := minutes(found[1], found[2], found[3])
	to, okTo := minutes(found[4], found[5], found[6])
	if !okFrom || !okTo || from == to {
		return h, before, ErrHours
	}
	h = match.Hours{From: from, To: to, Zone: strings.Trim(found[7], " ,.()")}
	zone, ok := FindZone(h.Zone)
	if !ok {
		return h, before, ErrZone
	}
	h.Zone = zone.String()
	return h, before, nil
}

func minutes(hour, minute, half string) (int, bool) {
	h, _ := strconv.Atoi(hour)
	m, _ := strconv.Atoi(minute)
	ok := m < 60 && h*60+m <= 24*60 && (half == "" || h <= 12)
	switch strings.ToLower(half) {
	case "am":
		h %= 12
	case "pm":
		h = h%12 + 12
	}
	return h%24*60 + m, ok
}
