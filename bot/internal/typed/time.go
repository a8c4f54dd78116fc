package typed

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"mancalabot/engine/match"
	"mancalabot/render"
)

const day = 24 * time.Hour

var units = sync.OnceValue(func() map[string]time.Duration {
	all := map[string]time.Duration{}
	for key, length := range map[render.Key]time.Duration{
		"input.seconds": time.Second, "input.minutes": time.Minute, "input.hours": time.Hour, "input.days": day, "input.weeks": 7 * day,
	} {
		for _, name := range Keywords(key) {
			all[name] = length
		}
	}
	return all
})

// amount is a number and its unit. The first group marks a number that is a game's, or part of a house rule.
var amount = regexp.MustCompile(`(#\s*|seeds)?((?:\B-)?\d+(?:[.,]\d+)?)\s*(\pL*)`)

var perMove = sync.OnceValue(func() *regexp.Regexp {
	var phrases []string
	for phrase := range strings.SplitSeq(strings.Join(Labels("input.per_move"), ","), ",") {
		phrases = append(phrases, strings.Join(Words(phrase), " +"))
	}
	return regexp.MustCompile(`/(move|turn)\b|\b(` + strings.Join(phrases, "|") + `)\b`)
})

// Duration takes a length of time, such as "3d" or "1 day 12 h", out of the
// arguments, and reports whether there was one.
func (a Args) Duration() (rest Args, total time.Duration, found bool) {
	text := amount.ReplaceAllStringFunc(Fold(a.Raw), func(written string) string {
		parts := amount.FindStringSubmatch(written)
		unit, ok := units()[parts[3]]
		if !ok || parts[1] != "" {
			return written
		}
		n, _ := strconv.ParseFloat(strings.Replace(parts[2], ",", ".", 1), 64)
		// Far beyond any limit, and far from overflowing.
		const most = float64(100 * day)
		total, found = total+time.Duration(max(-most, min(n*float64(unit), most))), true
		return " "
	})
	return parseArgs(perMove().ReplaceAllString(text, " ")), total, found
}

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
// "10pm to 7:30am UTC+3". With [ErrZone], Zone is what was typed.
func Hours(text string) (match.Hours, error) {
	found := stretch().FindStringSubmatch(text)
	if found == nil {
		return match.Hours{}, ErrHours
	}
	from, okFrom := minutes(found[1], found[2], found[3])
	to, okTo := minutes(found[4], found[5], found[6])
	if !okFrom || !okTo || from == to {
		return match.Hours{}, ErrHours
	}
	h := match.Hours{From: from, To: to, Zone: strings.Trim(found[7], " ,.()")}
	zone, ok := Zone(h.Zone)
	if !ok {
		return h, ErrZone
	}
	h.Zone = zone.String()
	return h, nil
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
