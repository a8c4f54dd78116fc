package phrase

import (
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
)

// maxGap is how many other words may come between two of an example.
const maxGap = 3

// form is a folded word, a stem with its star, or a kind of term with its dollar sign.
type form string

// example is a line of a language's file: words in order, each one of several forms.
type example struct {
	places []place
	// telling examples hold among more unknown words. Whole ones hold among none.
	telling, whole bool
}

type place struct {
	forms []form
	// adjacent is set if no word may come between this and the one before.
	adjacent bool
}

// parseExample reads a line such as "!give|giving _up". The files explain the marks.
func parseExample(line string, alike map[string]string) example {
	var e example
	line, e.telling = strings.CutPrefix(line, "!")
	line, e.whole = strings.CutPrefix(line, "=")
	for written := range strings.FieldsSeq(line) {
		var p place
		written, p.adjacent = strings.CutPrefix(written, "_")
		for choice := range strings.SplitSeq(written, "|") {
			if name, ok := strings.CutPrefix(choice, "@"); ok {
				choice = alike[name]
			}
			p.forms = append(p.forms, parseForms(choice)...)
		}
		e.places = append(e.places, p)
	}
	return e
}

func parseForms(text string) (forms []form) {
	for written := range strings.FieldsSeq(spelling.Fold(text)) {
		forms = append(forms, form(written))
	}
	return forms
}

// find returns the words of the example's first occurrence.
func (e example) find(words []word) (span, bool) {
	for i := range words {
		if found, ok := matchAt(e.places, words, i); ok {
			return found, true
		}
	}
	return 0, false
}

func matchAt(places []place, words []word, i int) (span, bool) {
	if !slices.ContainsFunc(words[i].forms, func(f form) bool { return slices.Contains(places[0].forms, f) }) {
		return 0, false
	}
	if len(places) == 1 {
		return 1 << i, true
	}
	last := i + 1 + maxGap
	if places[1].adjacent {
		last = i + 1
	}
	for next := i + 1; next <= min(last, len(words)-1); next++ {
		if rest, ok := matchAt(places[1:], words, next); ok {
			return rest | 1<<i, true
		}
	}
	return 0, false
}
