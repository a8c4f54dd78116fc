package typed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/bot/chat/spelling"
	"mancalabot/render"
)

// Start is when something is to begin, as far as that was typed.
type Start struct {
	// Time is as it was typed, or empty. Minute is its minutes after midnight.
	Time   string
	Minute int
	// EitherHalf is set for a time such as "7:30", which may be in the evening.
	EitherHalf bool
	Zone       *time.Location
	// Weekday and Date are as they were typed, or empty. "Tomorrow" is a date.
	Weekday, Date string
	Repeat        Repeat

	// conditions say whether a day fits, given today. Both are midnights in UTC.
	conditions []func(day, today time.Time) bool
}

// Repeat is how often something is to begin by itself.
type Repeat render.Key

// The ways to repeat.
const (
	Weekly Repeat = "when.weekly"
	Once   Repeat = "when.once"
	ByHand Repeat = "when.by_hand"
)

// Given reports whether any of it was typed.
func (s Start) Given() bool { return s.Repeat != "" || s.NamesMoment() }

// NamesMoment reports whether a time, a day or a zone was typed.
func (s Start) NamesMoment() bool { return s.Time != "" || s.Zone != nil || s.NamesDay() }

// NamesDay reports whether a weekday or a date was typed.
func (s Start) NamesDay() bool { return s.Weekday != "" || s.Date != "" }

// Allows reports whether a day fits what was typed. It and today are midnights in UTC.
func (s Start) Allows(day, today time.Time) bool {
	return !slices.ContainsFunc(s.conditions, func(fits func(day, today time.Time) bool) bool { return !fits(day, today) })
}

// Start takes words such as "every Friday at 18:00 Europe/Istanbul" out of the arguments. Its error is a [Clash].
func (a Args) Start() (rest Args, s Start, err error) {
	if when, others := a.Cut("when"); when.Given() {
		// There a bare number is an hour.
		a = Named(append(others.fields, Field{"when", "at " + when.Raw}))
	}
	p := &startReader{}
	if rest = a.rewritten(p.read); !p.Given() {
		return a, Start{}, nil
	}
	const noon, dusk = 12 * 60, 16 * 60
	if p.EitherHalf && p.evening != "" {
		p.Minute += noon
	}
	if p.Time != "" && p.evening != "" && p.Minute < dusk {
		p.err = Clash{p.evening, p.Time}
	} else if p.morning != "" && p.Minute >= noon {
		p.err = Clash{p.morning, p.Time}
	}
	p.EitherHalf = p.EitherHalf && p.evening+p.morning == "" && !p.twentyFourHour
	return rest, p.Start, p.err
}

type startReader struct {
	Start
	// morning and evening are the words that say so, if any.
	morning, evening string
	// twentyFourHour is set for "10:30", which is how such a clock writes the morning.
	twentyFourHour bool
	err            error
	// words are folded, and taken marks those that have been read.
	words []string
	taken []bool
}

// read returns text without the words that it has read.
func (p *startReader) read(text string) string {
	fields := strings.Fields(text)
	p.words, p.taken = make([]string, len(fields)), make([]bool, len(fields))
	for i, field := range fields {
		p.words[i] = strings.Trim(spelling.Fold(field), ",.()")
	}
	for _, read := range []func(i int) (words int){p.repeat, p.day, p.date, p.time, p.halfOfDay} {
		for i := range p.words {
			if !p.taken[i] {
				p.take(i, read(i))
			}
		}
	}
	p.takeFillers()
	for i := range fields {
		p.take(i, p.zone(fields, i))
	}
	p.takeFillers()
	for i := range fields {
		if p.taken[i] {
			fields[i] = ""
		}
	}
	return strings.Join(fields, " ")
}

func (p *startReader) take(i, words int) {
	for j := range words {
		p.taken[i+j] = true
	}
}

func (p *startReader) isTaken(i int) bool { return i >= 0 && i < len(p.words) && p.taken[i] }

// word returns a word without any Turkish ending, or nothing beyond the text.
func (p *startReader) word(i int) string {
	if i < 0 || i >= len(p.words) {
		return ""
	}
	stem, _, _ := strings.Cut(strings.ReplaceAll(p.words[i], "’", "'"), "'")
	return stem
}

func (p *startReader) is(i int, key render.Key) bool {
	return slices.Contains(Keywords(key), p.word(i))
}

// counts reports whether a word is a unit, so that a number before it is no time or date.
func (p *startReader) counts(i int) bool {
	return units()[p.word(i)] != 0 || p.is(i, "input.sets") || p.is(i, "input.rounds")
}

// set notes what some words say, unless others have said something else.
func (p *startReader) set(part *string, i, words int) int {
	written := strings.Join(p.words[i:i+words], " ")
	if *part != "" && *part != written {
		p.err = Clash{*part, written}
	}
	*part = written
	return words
}

func (p *startReader) require(fits func(day, today time.Time) bool) {
	p.conditions = append(p.conditions, fits)
}

func (p *startReader) repeat(i int) (words int) {
	var repeat Repeat
	_, weekday := p.named(i+1, "date.weekdays")
	switch weekly := render.Key(Weekly); {
	case p.is(i, weekly) && p.is(i+1, "input.off"):
		repeat, words = Once, 2
	case p.is(i, "when.every") && p.is(i+1, "input.weeks"):
		repeat, words = Weekly, 2
	case p.is(i, weekly), p.is(i, "when.every") && weekday:
		repeat, words = Weekly, 1
	case p.is(i, render.Key(Once)) && p.is(i+2, "input.weeks"):
		repeat, words = Weekly, 3
	case p.is(i, render.Key(Once)) && !p.is(i-1, "when.at"):
		repeat, words = Once, 1
	case p.is(i, render.Key(ByHand)):
		repeat, words = ByHand, 1
	default:
		return 0
	}
	if p.Repeat != "" && p.Repeat != repeat {
		p.err = Clash{Keywords(render.Key(p.Repeat))[0], p.words[i]}
	}
	p.Repeat = repeat
	return words
}

// named returns the place of a word in a list of weekdays or months. Its first three letters or more will do, if they start only one.
func (p *startReader) named(i int, key render.Key) (place int, ok bool) {
	word := p.word(i)
	for _, label := range Labels(key) {
		names := strings.Fields(label)
		if place = slices.Index(names, word); place >= 0 {
			return place, true
		}
		starts := func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) }
		if place = slices.IndexFunc(names, starts); place >= 0 && !slices.ContainsFunc(names[place+1:], starts) {
			return place, true
		}
	}
	return 0, false
}

func (p *startReader) day(i int) (words int) {
	for ahead, key := range []render.Key{"when.today", "when.tomorrow"} {
		if p.is(i, key) {
			if p.is(i, "when.evening") {
				p.evening = p.word(i)
			}
			p.require(func(day, today time.Time) bool { return day.Equal(today.AddDate(0, 0, ahead)) })
			return p.set(&p.Date, i, 1)
		}
	}
	weekday, ok := p.named(i, "date.weekdays")
	// "Per move" starts like Perşembe.
	if !ok || p.is(i, "input.per_move") {
		return 0
	}
	next := p.is(i-1, "input.next")
	p.require(func(day, today time.Time) bool {
		return day.Weekday() == time.Weekday(weekday) && (!next || day.After(today))
	})
	return p.set(&p.Weekday, i, 1)
}

var (
	dayOfMonth = regexp.MustCompile(`^(\d{1,2})(?:st|nd|rd|th)?$`)
	yearNumber = regexp.MustCompile(`^\d{4}$`)
	isoDate    = regexp.MustCompile(`^(\d{4})-(\d{1,2})-(\d{1,2})$`)
	shortDate  = regexp.MustCompile(`^(\d{1,2})([./])(\d{1,2})(?:[./](\d{4}))?$`)
	timeAlone  = regexp.MustCompile(`^(\d{1,2})(?:[:.](\d\d))?([ap]m)?$`)
)

func toInt(digits string) int {
	n, _ := strconv.Atoi(digits) // none is zero
	return n
}

func (p *startReader) date(i int) (words int) {
	var (
		year, month, day int
		// eitherOrder is set for "1/2", which is January in some countries.
		eitherOrder bool
	)
	for _, order := range [][2]int{{i, i + 1}, {i + 1, i}} {
		if n, ok := p.named(order[1], "date.months"); ok && dayOfMonth.MatchString(p.word(order[0])) {
			month, day, words = n+1, toInt(dayOfMonth.FindStringSubmatch(p.word(order[0]))[1]), 2
		}
	}
	if words == 2 && yearNumber.MatchString(p.word(i+2)) {
		year, words = toInt(p.word(i+2)), 3
	} else if found := isoDate.FindStringSubmatch(p.word(i)); found != nil {
		year, month, day, words = toInt(found[1]), toInt(found[2]), toInt(found[3]), 1
	} else if found := shortDate.FindStringSubmatch(p.word(i)); found != nil && !p.counts(i+1) && (found[2] == "/" || found[4] != "" || p.isDateBesideTime(i)) {
		year, month, day, words, eitherOrder = toInt(found[4]), toInt(found[3]), toInt(found[1]), 1, found[2] == "/"
	}
	if words == 0 {
		return 0
	}
	p.require(func(d, _ time.Time) bool {
		return d.Year() == cmp.Or(year, d.Year()) && (int(d.Month()) == month && d.Day() == day || eitherOrder && int(d.Month()) == day && d.Day() == month)
	})
	return p.set(&p.Date, i, words)
}

// isDateBesideTime tells the date from the time in "15.01 18.00".
func (p *startReader) isDateBesideTime(i int) bool {
	_, month, _ := strings.Cut(p.word(i), ".")
	return toInt(month) >= 1 && toInt(month) <= 12 && (p.isTime(i+1) || p.is(i+1, "when.at") && p.isTime(i+2))
}

func (p *startReader) isTime(i int) bool {
	found := timeAlone.FindStringSubmatch(p.word(i))
	switch {
	case found == nil:
		return false
	case strings.Contains(found[0], ":") || found[3] != "" || p.hasHalf(i):
		return true
	}
	return !p.counts(i+1) && (found[2] != "" || p.words[i] != found[0] || p.isAt(i-1) || p.is(i-1, "when.evening") || p.is(i-1, "when.morning"))
}

func (p *startReader) hasHalf(i int) bool { return p.word(i+1) == "am" || p.word(i+1) == "pm" }

// isAt is false for the unit in "12 saat", which is also the word before a Turkish time.
func (p *startReader) isAt(i int) bool {
	return p.is(i, "when.at") && (!p.counts(i) || p.isTaken(i-1) || !isNumber(p.word(i-1)))
}

func (p *startReader) time(i int) (words int) {
	if !p.isTime(i) {
		return 0
	}
	found := timeAlone.FindStringSubmatch(p.word(i))
	hour, half := found[1], found[3]
	if words = 1; p.hasHalf(i) {
		half, words = p.word(i+1), 2
	}
	minute, ok := minutes(hour, found[2], half)
	if !ok || toInt(hour) == 24 {
		return 0
	}
	p.Minute, p.EitherHalf = minute, half == "" && hour[0] != '0' && toInt(hour) < 12
	p.twentyFourHour = len(hour) == 2 && found[2] != ""
	return p.set(&p.Time, i, words)
}

func (p *startReader) halfOfDay(i int) (words int) {
	switch {
	case p.Time != "" && p.is(i, "when.morning"):
		return p.set(&p.morning, i, 1)
	case p.Time != "" && p.is(i, "when.evening"):
		return p.set(&p.evening, i, 1)
	}
	return 0
}

// takeFillers takes the small words that stand beside those that have been read.
func (p *startReader) takeFillers() {
	for i := range slices.Backward(p.words) {
		p.taken[i] = p.taken[i] || p.isTaken(i+1) && (p.isAt(i) || p.is(i, "when.before"))
	}
	for i := range p.words {
		p.taken[i] = p.taken[i] || p.isTaken(i-1) && p.is(i, "when.after")
	}
}

// maxZoneWords is enough for "Port of Spain".
const maxZoneWords = 3

// zone looks for one only beside the words that have been read, at the end, or under its full name, since each try may read a file.
func (p *startReader) zone(fields []string, i int) (words int) {
	for n := min(maxZoneWords, len(fields)-i); n > 0 && p.Zone == nil; n-- {
		name := strings.Trim(strings.Join(fields[i:i+n], " "), ",.()")
		beside := p.isTaken(i-1) || p.isTaken(i+n) || p.is(i+n, "when.after") && p.isTaken(i+n+1)
		last, inFull := p.Time != "" && i+n == len(fields) && !strings.HasPrefix(name, "+"), strings.Contains(name, "/") && zoneName.MatchString(name)
		if !beside && !last && !inFull || name == "" || slices.Contains(p.taken[i:i+n], true) {
			continue
		}
		if zone, ok := FindZone(name); ok {
			p.Zone = zone
			return n
		}
	}
	return 0
}
