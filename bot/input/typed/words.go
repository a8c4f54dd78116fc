package typed

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/unicode/norm"
)

// Fold reduces text to the form in which it is compared: lower case, without
// accents or invisible characters, and with İ and ı as i.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf):
			return -1
		case r == 'ı':
			return 'i'
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// Words returns the folded runs of letters and digits in text.
func Words(text string) []string {
	return strings.FieldsFunc(Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Nearest returns the one name that word is, begins, or misses by a single slip.
func Nearest(word string, names []string) (string, bool) {
	for _, fits := range []func(name string) bool{
		func(name string) bool { return name == word },
		func(name string) bool { return word != "" && strings.HasPrefix(name, word) },
		func(name string) bool { return Slip(word, name) },
	} {
		found := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !fits(name) })
		if len(found) == 1 {
			return found[0], true
		}
		if len(found) > 1 {
			break
		}
	}
	return "", false
}

// Slip reports whether word is name with one letter wrong, missing, added or
// swapped. Short names get no such latitude.
func Slip(word, name string) bool {
	return len(name) > 3 && len(word) <= len(name)+2 && edlib.OSADamerauLevenshteinDistance(word, name) <= 1
}

// Resembles reports whether word is name, or a [Slip] away from it.
func Resembles(word, name string) bool { return word == name || Slip(word, name) }
