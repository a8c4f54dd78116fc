package question

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mancalabot/bot/chat/spelling"
)

const (
	// maxGap is how many other words may come between two of a phrase.
	maxGap = 2
	// minTypoLength is the shortest form that may be mistyped: shorter ones are one edit
	// away from too many other words.
	minTypoLength = 5
)

// word is one word of a question, with the forms of the vocabulary that it has.
type word struct {
	typed string
	forms []form
}

// form is a folded word, or a stem that takes any ending.
type form struct {
	letters string
	stem    bool
}

func (f form) matches(typed string) bool {
	return typed == f.letters || f.stem && strings.HasPrefix(typed, f.letters)
}

// matchesWithTypo reports whether typed is within one edit of f. The first letter must
// match, since people seldom miss it.
func (f form) matchesWithTypo(typed string) bool {
	want, got := []rune(f.letters), []rune(typed)
	if len(want) < minTypoLength || len(got) < minTypoLength || want[0] != got[0] {
		return false
	}
	for n := len(want) - 1; n <= min(len(want)+1, len(got)); n++ {
		whole := n == len(got)
		if (whole || f.stem && len(want) > minTypoLength) && spelling.Near(string(got[:n]), f.letters) {
			return true
		}
	}
	return false
}

// alternatives are the forms that may fill one place in a phrase.
type alternatives []form

func (c alternatives) fits(w word) bool {
	return slices.ContainsFunc(w.forms, func(f form) bool { return slices.Contains(c, f) })
}

type phrase []alternatives

// parsePhrase reads "first|1st move*": places apart by spaces, forms by bars, and
// a star after a stem.
func parsePhrase(text string) phrase {
	var p phrase
	for place := range strings.FieldsSeq(fold(text)) {
		var c alternatives
		for written := range strings.SplitSeq(place, "|") {
			letters, stem := strings.CutSuffix(written, "*")
			c = append(c, form{letters, stem})
		}
		p = append(p, c)
	}
	return p
}

// starts reports whether the phrase begins at the first of words.
func (p phrase) starts(words []word) bool {
	if !p[0].fits(words[0]) {
		return false
	}
	for next := 1; len(p) > 1 && next < min(len(words), maxGap+2); next++ {
		if p[1:].starts(words[next:]) {
			return true
		}
	}
	return len(p) == 1
}

// fold drops case, accents and apostrophes, so that "can't" and "Konso'lar" stay one word.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf), r == '\'', r == '’':
			return -1
		case r == 'ı':
			return 'i'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

func split(text string) []string {
	return strings.FieldsFunc(fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
