package typed

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the binary runs with nothing beside it

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat/spelling"
)

// regions are tried before a city that is named alone.
var regions = []string{"", "Europe/", "Africa/", "America/", "Asia/", "Australia/", "Pacific/", "Atlantic/", "Indian/"}

var offset = regexp.MustCompile(`^(?:utc|gmt)?\s*(?:([-+−])\s*(\d{1,2})(?:[:.]?(\d\d))?)?$`)

// zoneName is the form of the names in the IANA database. A host's copy has other files too, which
// mean another zone on another host, or none: localtime, posixrules, Factory, posix/… and right/….
var zoneName = regexp.MustCompile(`^(?:(?:Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc|` +
	`Brazil|Canada|Chile|Mexico|US)(?:/[A-Z][\w+-]*){1,2}|` +
	`Cuba|Egypt|Eire|GB|GB-Eire|Greenwich|Hongkong|Iceland|Iran|Israel|Jamaica|Japan|Kwajalein|Libya|NZ|NZ-CHAT|Navajo|Poland|Portugal|` +
	`PRC|ROC|ROK|Singapore|Turkey|Universal|W-SU|Zulu|UCT|GMT0|[CEMW]ET|[EHM]ST|CST6CDT|EST5EDT|MST7MDT|PST8PDT)$`)

// FindZone finds the time zone that somebody means: by its IANA name, by its city, or as an offset from UTC.
func FindZone(text string) (*time.Location, bool) {
	folded := strings.TrimPrefix(spelling.Fold(text), "in ")
	if folded == "" || offset.MatchString(folded) {
		return Zone(folded)
	}
	joined := strings.Join(strings.Fields(folded), "_")
	for _, name := range []string{text, capitalised(joined), strings.ToUpper(joined)} {
		for _, region := range regions {
			if !zoneName.MatchString(region + name) {
				continue
			}
			if zone, ok := Zone(region + name); ok {
				return zone, true
			}
		}
	}
	return nil, false
}

// Zone returns the zone of a stored name. It knows all that this host does, since a
// stored name may be one that [FindZone] refuses.
func Zone(name string) (*time.Location, bool) {
	if name == "" {
		return nil, false
	}
	if found := offset.FindStringSubmatch(strings.ToLower(name)); found != nil {
		return fixedZone(found[1], found[2], found[3])
	}
	if zone, ok := zones.Get(name); ok {
		return zone, true
	}
	zone, err := time.LoadLocation(name)
	if err == nil {
		zones.Add(name, zone)
	}
	return zone, err == nil
}

// zones keeps the zones loaded lately: each move of a player with quiet hours needs theirs,
// and [time.LoadLocation] reads a file every time.
var zones, _ = lru.New[string, *time.Location](512) // it fails only for a size below one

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
