package typed

import (
	"regexp"
	"slices"
	"strconv"

	"mancalabot/render"
)

var (
	counted = regexp.MustCompile(`(#\s*)?\b(\d{1,6})[\s-]*(\pL+)`)
	wordRun = regexp.MustCompile(`[\pL\pN]+`)
	bestOf  = regexp.MustCompile(`\b(?:best\s+of\s+|bo)(\d{1,6})\b(?:\s*sets\b)?`)
)

// Count takes a number and its unit, such as "5 sets", out of the arguments, and reports
// whether there was one. The unit is one of the keywords of key. An argument called name is such a number too.
func (a Args) Count(name string, key render.Key) (rest Args, n int, found bool) {
	if field, rest := a.Cut(name); field.Given() {
		field, _ = field.TakeAny(key)
		if len(field.Words) == 1 {
			n, _ = strconv.Atoi(field.Words[0]) // anything else counts as none
		}
		return rest, n, true
	}
	rest = a.rewritten(func(text string) string {
		return counted.ReplaceAllStringFunc(text, func(written string) string {
			parts := counted.FindStringSubmatch(written)
			if parts[1] != "" || !slices.Contains(Keywords(key), parts[3]) {
				return written
			}
			n, _ = strconv.Atoi(parts[2]) // it is a few digits
			found = true
			return " "
		})
	})
	if !found {
		return a, 0, false
	}
	return rest, n, true
}

// Sets is [Args.Count] for the number of sets, which may also be "best of 5".
func (a Args) Sets() (rest Args, n int, found bool) {
	if bestOf.MatchString(Fold(a.Raw)) {
		a = a.rewritten(func(text string) string { return bestOf.ReplaceAllString(text, "$1 sets") })
	}
	return a.Count("sets", "input.sets")
}

// Drop is [Args.TakeAny] for words that must leave the text too, lest they be read as a number's unit.
func (a Args) Drop(key render.Key) (Args, bool) {
	if _, found := a.TakeAny(key); !found {
		return a, false
	}
	return a.rewritten(func(text string) string {
		return wordRun.ReplaceAllStringFunc(text, func(word string) string {
			if slices.Contains(Keywords(key), word) {
				return ""
			}
			return word
		})
	}), true
}

// rewritten edits the folded text of the arguments, and keeps any that have names apart.
func (a Args) rewritten(edit func(string) string) Args {
	if len(a.fields) == 0 {
		return parseArgs(edit(Fold(a.Raw)))
	}
	fields := slices.Clone(a.fields)
	for i, f := range fields {
		fields[i].Text = edit(Fold(f.Text))
	}
	return Named(fields)
}
