package typed

import (
	"regexp"
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
)

// token is a word, or a game's number.
var token = regexp.MustCompile(`#\s*\d+|[\pL\pM\pN]+`)

// tokens returns the folded tokens of text, and where each is.
func tokens(text string) (words []string, at [][]int) {
	at = token.FindAllStringIndex(text, -1)
	for _, span := range at {
		words = append(words, strings.Join(strings.Fields(spelling.Fold(text[span[0]:span[1]])), ""))
	}
	return words, at
}

// Without returns the arguments as if some parts had not been typed, and reports whether each was there. A part
// is one or more whole words. Unlike [Args.Take] it edits the text, and so brings back any words that were taken.
func (a Args) Without(parts ...string) (rest Args, all bool) {
	// The longest part that a word starts comes first.
	starting, missing := map[string][][]string{}, map[string]bool{}
	for _, part := range parts {
		if words, _ := tokens(part); len(words) > 0 && !missing[strings.Join(words, " ")] {
			missing[strings.Join(words, " ")] = true
			starting[words[0]] = append(starting[words[0]], words)
			slices.SortFunc(starting[words[0]], func(a, b []string) int { return len(b) - len(a) })
		}
	}
	rest = a.rewritten(func(text string) string {
		var kept strings.Builder
		words, at := tokens(text)
		from := 0
		for i := 0; i < len(words); i++ {
			for _, part := range starting[words[i]] {
				if end := i + len(part); end <= len(words) && slices.Equal(words[i:end], part) {
					delete(missing, strings.Join(part, " "))
					kept.WriteString(text[from:at[i][0]] + " ")
					from, i = at[end-1][1], end-1
					break
				}
			}
		}
		return kept.String() + text[from:]
	})
	return rest, len(missing) == 0
}

// rewritten edits the text of the arguments, and keeps any that have names apart.
func (a Args) rewritten(edit func(string) string) Args {
	if !a.ByName() {
		return parseArgs(edit(a.Raw))
	}
	fields := slices.Clone(a.fields)
	for i, f := range fields {
		fields[i].Text = edit(f.Text)
	}
	return Named(fields)
}
