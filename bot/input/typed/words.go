package typed

import (
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
)

// Nearest returns the one name that word is, begins, or misses by a single slip.
func Nearest(word string, names []string) (string, bool) {
	for _, fits := range []func(name string) bool{
		func(name string) bool { return name == word },
		func(name string) bool { return word != "" && strings.HasPrefix(name, word) },
		func(name string) bool { return Resembles(word, name) },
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

// Resembles reports whether word is name or, unless that is short, one slip away from it.
func Resembles(word, name string) bool {
	return word == name || len(name) > 3 && spelling.Near(word, name)
}

// Fold is [spelling.Fold].
func Fold(text string) string { return spelling.Fold(text) }

// Words is [spelling.Words].
func Words(text string) []string { return spelling.Words(text) }
