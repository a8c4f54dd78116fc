package typed

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the binary runs with nothing beside it

	lru "github.com/hashicorp/golang-lru/v2"
)

// regions are tried before a city that is named alone.
var regions = []string{"", "Europe/", "Africa/", "America/", "Asia/", "Australia/", "Pacific/", "Atlantic/", "Indian/"}

var offset = regexp.MustCompile(`^(?:utc|gmt)?\s*(?:([-+−])\s*(\d{1,2})(?:[:.]?(\d\d))?)?$`)

// Zone finds a time zone by its IANA name, by its city, or as an offset from UTC.
// It reads back the name of any zone that it returns.
func Zone(text string) (*time.Location, bool) {
	folded := strings.TrimPrefix(Fold(text), "in ")
	if folded == "" || folded == "local" {
		return nil, false
	}
	if found := offset.FindStringSubmatch(folded); found != nil {
		return fixedZone(found[1], found[2], found[3])
	}
	joined := strings.Join(strings.Fields(folded), "_")
	for _, name := range []string{text, capitalised(joined), strings.ToUpper(joined)} {
		for _, region := range regions {
			if zone, err := loadZone(region + name); err == nil {
				return zone, true
			}
		}
	}
	return nil, false
}

// zones keeps the zones loaded lately: each move of a player with quiet hours needs theirs,
// and [time.LoadLocation] reads a file every time.
var zones, _ = lru.New[string, *time.Location](512) // it fails only for a size below one

func loadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Get(name); ok {
		return zone, nil
	}
	zone, err := time.LoadLocation(name)
	if err == nil {
		zones.Add(name, zone)
	}
	return zone, err
}

func fixedZone(sign, hour, minute string) (*time.Location, bool) {
	h, _ := strconv.Atoi(hour)
	m, _ := strconv.Atoi(minute)
	switch seconds := h*3600 + m*60; {
	case h > 14 || m > 59:
		return nil, false
	case seconds == 0:
		return time.UTC, true
	case sign == "+":
		return time.FixedZone(fmt.Sprintf("UTC+%02d:%02d", h, m), seconds), true
	default:
		return time.FixedZone(fmt.Sprintf("UTC-%02d:%02d", h, m), -seconds), true
	}
}

var zoneWord = regexp.MustCompile(`[a-z]+`)

// capitalised spells a zone as the database does: America/Port_of_Spain.
func capitalised(name string) string {
	return zoneWord.ReplaceAllStringFunc(name, func(word string) string {
		switch word {
		case "of", "es", "au":
			return word
		case "us", "gmt", "utc":
			return strings.ToUpper(word)
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
}
