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

// A Turkish time may have an ending: "9'da".
var timeOfDay = regexp.MustCompile(`(?i)(?:^|\s)` + clockTime + `(?:['’]\pL+)?(?:$|[.,]\s|([\s+(\pL]))`)

// TimeOfDay takes a time such as "9", "09:00" or "7:30pm" out of text, as minutes after
// midnight. If there is none, rest is text.
func TimeOfDay(text string) (minute int, rest string, ok bool) {
	found := timeOfDay.FindStringSubmatch(text)
	if found == nil {
		return 0, text, false
	}
	if minute, ok = minutes(found[1], found[2], found[3]); !ok {
		return 0, text, false
	}
	at := timeOfDay.FindStringIndex(text)
	return minute, text[:at[0]] + " " + found[4] + text[at[1]:], true
}
