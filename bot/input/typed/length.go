package typed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine/match"
	"mancalabot/render"
)

const day = 24 * time.Hour

// Length is a length of time that was typed.
type Length struct {
	time.Duration
	// Written is its folded text. It is empty if no time was given.
	Written string
	// Endless is set for "no clock".
	Endless bool
	// IsBank is set for a time that is followed by a plus and its Increment.
	IsBank    bool
	Increment time.Duration
}

// Clock returns the clock that was typed.
func (l Length) Clock() match.Clock {
	if l.IsBank {
		return match.Clock{Bank: l.Duration, Increment: l.Increment}
	}
	return match.Clock{PerMove: l.Duration}
}

// Given reports whether a time was typed.
func (l Length) Given() bool { return l.Written != "" }

// Sum is the error for times that are joined by a plus, where they cannot be a bank and its increment.
type Sum string

func (s Sum) Error() string { return string(s) + " is not one length of time" }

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

var (
	// numberAndWord's first group marks a number that is a game's, or part of a house rule.
	numberAndWord = regexp.MustCompile(`(#\s*|seeds)?((?:\B-)?\d+(?:[.,]\d+)?)\s*(\pL*)`)

	spelled = sync.OnceValue(func() Aliases { return ReadAliases("input.spelled_lengths") })
	perMove = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/(move|turn)\b|` + anyPhrase("input.per_move")) })
	noClock = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(anyPhrase("input.no_clock")) })
	// between is what may stand between the parts of one length.
	between = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\s,]*(` + anyPhrase("input.and") + `)?\s*$`) })
)

// anyPhrase returns a pattern for the [Phrases] of a message.
func anyPhrase(key render.Key) string {
	var phrases []string
	for _, phrase := range Phrases(key) {
		phrases = append(phrases, strings.Join(spelling.Words(phrase), " +"))
	}
	return `\b(` + strings.Join(phrases, "|") + `)\b`
}

// An amount is a number in a text. Its unit is zero unless that is one of time.
type amount struct {
	start, end int
	number     float64
	unit       time.Duration
	// added is set if it follows another and a plus.
	added bool
}

func (a amount) length() time.Duration {
	// Far beyond any limit, and far from overflowing.
	const most = float64(100 * day)
	return time.Duration(max(-most, min(a.number*float64(a.unit), most))).Round(time.Millisecond)
}

// Duration takes a length of time, such as "3d" or "1 day 12 h", out of the arguments. Parts are one length
// only if they stand together, each less than one unit of the part before. Its error is a [Clash] or a [Sum].
func (a Args) Duration() (rest Args, length Length, err error) {
	if rest, length, err = a.Clock(); length.IsBank {
		return a, Length{}, Sum(length.Written)
	}
	return rest, length, err
}

// Clock is [Args.Duration] for a game's clock, which may be a bank and its increment: "3d+1d".
func (a Args) Clock() (rest Args, length Length, err error) {
	text := strings.Join(spelled().Replace(strings.Fields(spelling.Fold(a.Raw))), " ")
	parts, err := amounts(text)
	if err != nil {
		return a, length, err
	}
	var (
		found []Length
		left  strings.Builder
		start int
		last  amount
	)
	for _, p := range parts {
		gap := text[last.end:p.start]
		if !p.added && (p.length() < 0 || p.length() >= last.unit || p.unit >= last.unit || !between().MatchString(gap)) {
			left.WriteString(gap + " ")
			found, start = append(found, Length{}), p.start
		}
		l := &found[len(found)-1]
		l.Written, last = text[start:p.end], p
		switch {
		case p.added && l.IsBank:
			return a, length, Sum(l.Written)
		case p.added || l.IsBank:
			l.IsBank, l.Increment = true, l.Increment+p.length()
		default:
			l.Duration += p.length()
		}
	}
	text = noClock().ReplaceAllStringFunc(left.String()+text[last.end:], func(written string) string {
		found = append(found, Length{Written: written, Endless: true})
		return " "
	})
	if found = slices.Compact(found); len(found) > 1 {
		return a, length, Clash{found[0].Written, found[1].Written}
	} else if len(found) == 1 {
		length = found[0]
	}
	return parseArgs(perMove().ReplaceAllString(text, " ")), length, nil
}

// amounts finds the numbers that have a unit of time. It leaves out one that touches a
// number without a unit, as in "1h5" or "3-5d", lest that be read as something else.
func amounts(text string) ([]amount, error) {
	var all []amount
	for _, at := range numberAndWord.FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			continue
		}
		next := amount{start: at[4], end: at[5], unit: units()[text[at[6]:at[7]]]}
		next.number, _ = strconv.ParseFloat(strings.Replace(text[at[4]:at[5]], ",", ".", 1), 64)
		if next.unit != 0 {
			next.end = at[7]
		}
		if len(all) > 0 {
			last := &all[len(all)-1]
			switch gap := text[last.end:next.start]; {
			case strings.TrimSpace(gap) == "+":
				if next.added = true; !giveChessUnits(last, &next) {
					return nil, Sum(text[last.start:next.end])
				}
			case slices.Contains([]string{"", ":", "-", "–", "/"}, gap) && (last.unit == 0 || next.unit == 0):
				last.unit, next.unit = 0, 0
			}
		}
		all = append(all, next)
	}
	return slices.DeleteFunc(all, func(a amount) bool { return a.unit == 0 }), nil
}

// giveChessUnits reads "15+5" and "15m+5" as minutes and seconds, and reports whether both numbers now have a unit.
func giveChessUnits(bank, increment *amount) bool {
	if increment.unit == 0 {
		bank.unit = cmp.Or(bank.unit, time.Minute)
		if bank.unit == time.Minute || increment.number == 0 {
			increment.unit = time.Second
		}
	}
	return bank.unit != 0 && increment.unit != 0
}
