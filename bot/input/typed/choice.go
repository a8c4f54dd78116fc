package typed

import (
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/render"
)

// Clash is the error for two parts of a command that cannot both hold, such as two levels. Each is as it was typed, folded.
type Clash [2]string

func (c Clash) Error() string { return c[0] + " clashes with " + c[1] }

// Choose takes out the words that read knows, singly or in pairs, and returns their value.
// It is zero if there are none. If they have several values, the error is a [Clash].
func Choose[T comparable](a Args, read func(string) (T, bool)) (rest Args, chosen T, err error) {
	var first string
	rest = a
	rest.Words = nil
	for words := a.Words; len(words) > 0; {
		n := min(len(words), 2)
		value, ok := read(strings.Join(words[:n], " "))
		if !ok {
			n = 1
			value, ok = read(words[0])
		}
		switch said := strings.Join(words[:n], " "); {
		case !ok:
			rest.Words = append(rest.Words, said)
		case first == "":
			first, chosen = said, value
		case value != chosen:
			return a, chosen, Clash{first, said}
		}
		words = words[n:]
	}
	return rest, chosen, nil
}

// OneOf is [Choose] among the [Keywords] of keys.
func (a Args) OneOf(keys ...render.Key) (rest Args, chosen render.Key, err error) {
	return Choose(a, func(word string) (render.Key, bool) {
		for _, key := range keys {
			if slices.Contains(Keywords(key), word) {
				return key, true
			}
		}
		return "", false
	})
}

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
