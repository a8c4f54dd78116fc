// Package spelling compares words as people type them: in any case, with or without
// accents, and with the odd slip. Every function takes time linear in its input.
package spelling

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// dotless finishes what [strings.ToLower] begins, which makes i of both I and İ.
var dotless = strings.NewReplacer("ı", "i", "i\u0307", "i")

// Lower makes texts equal that differ only in case, by Turkish or English rules.
func Lower(text string) string { return dotless.Replace(strings.ToLower(text)) }

// Fold is [Lower], and also drops accents and invisible characters.
func Fold(text string) string {
	return Lower(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

// Words returns the folded runs of letters and digits in text.
func Words(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Near reports whether a and b differ by at most one slip: a letter that is wrong, missing,
// added, or swapped with the next.
func Near(a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= utf8.UTFMax && near([]rune(a), []rune(b))
}

// StartsNear reports whether word starts with something that is [Near] stem.
func StartsNear(word, stem string) bool {
	w, s := []rune(word), []rune(stem)
	for n := max(len(s)-1, 0); n <= min(len(s)+1, len(w)); n++ {
		if near(w[:n], s) {
			return true
		}
	}
	return false
}

func near(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return swapped || len(a) <= 1 && len(b) <= 1
}
