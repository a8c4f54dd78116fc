package typed

import (
	"regexp"
	"slices"
	"strconv"

	"mancalabot/bot/chat/spelling"
	"mancalabot/render"
)

const setsKey render.Key = "input.sets"

// counted is "best of 5", or a number and a word. The second group marks a number
// that is a game's, or the end of a longer one: "3-5 sets".
var counted = regexp.MustCompile(`\b(?:best\s+of\s+|bo)(\d{1,6})\b(?:\s*sets\b)?|(#\s*|\d[.,:/–-])?\b(\d{1,6})[\s-]*(\pL+)`)

// Count takes a number and its unit, such as "5 sets", out of the arguments, and reports whether there was one. The
// unit is one of the keywords of key. An argument called name is such a number too. Two numbers are a [Clash].
func (a Args) Count(name string, key render.Key) (rest Args, n int, found bool, err error) {
	if field, rest := a.Cut(name); field.Given() {
		field, _ = field.TakeAny(key)
		if len(field.Words) == 1 {
			n, _ = strconv.Atoi(field.Words[0]) // anything else counts as none
		}
		return rest, n, true, nil
	}
	var first string
	rest = a.rewritten(func(text string) string {
		return counted.ReplaceAllStringFunc(spelling.Fold(text), func(written string) string {
			parts := counted.FindStringSubmatch(written)
			if bestOf := parts[1] != "" && key == setsKey; !bestOf && (parts[2] != "" || !slices.Contains(Keywords(key), parts[4])) {
				return written
			}
			count, _ := strconv.Atoi(parts[1] + parts[3]) // it is a few digits
			if first == "" {
				first, n = written, count
			} else if count != n {
				err = Clash{first, written}
			}
			return " "
		})
	})
	if first == "" {
		return a, 0, false, nil
	}
	return rest, n, true, err
}

// Sets is [Args.Count] for the number of sets, which may also be "best of 5".
func (a Args) Sets() (rest Args, n int, found bool, err error) { return a.Count("sets", setsKey) }
