package typed

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/render"
)

// keywords caches [Keywords] by key.
var keywords sync.Map

// Keywords returns the folded words of a message in every language. The caller must not change them.
func Keywords(key render.Key) []string {
	if known, ok := keywords.Load(key); ok {
		return known.([]string)
	}
	words := slices.Clip(spelling.Words(strings.Join(Labels(key), " ")))
	keywords.Store(key, words)
	return words
}

// Labels returns a message in every language, folded.
func Labels(key render.Key) []string {
	var all []string
	for _, v := range render.Voices() {
		all = append(all, spelling.Fold(v.Label(key)))
	}
	return all
}

// Phrases returns the folded parts of a message, which commas divide, in every language.
func Phrases(key render.Key) (all []string) {
	for phrase := range strings.SplitSeq(strings.Join(Labels(key), ","), ",") {
		all = append(all, strings.TrimSpace(phrase))
	}
	return all
}

// TakeAny is [Args.Take] for the [Keywords] of the given keys.
func (a Args) TakeAny(keys ...render.Key) (Args, bool) {
	var words []string
	for _, key := range keys {
		words = append(words, Keywords(key)...)
	}
	return a.Take(words...)
}

// TakePhrase takes out the [Phrases] of a message, and returns one that was there.
func (a Args) TakePhrase(key render.Key) (rest Args, found string) {
	for _, phrase := range Phrases(key) {
		if words := (Aliases{phrase: ""}).Replace(a.Words); len(words) < len(a.Words) {
			a.Words, found = words, phrase
		}
	}
	return a, found
}

// Aliases maps what people say, in one word or several, to the word that is meant.
type Aliases map[string]string

// ReadAliases reads a message of the form "said=meant said=meant", in every language.
// An underscore in what is said stands for a space.
func ReadAliases(key render.Key) Aliases {
	all := Aliases{}
	for pair := range strings.FieldsSeq(strings.Join(Labels(key), " ")) {
		said, meant, _ := strings.Cut(pair, "=")
		all[strings.ReplaceAll(said, "_", " ")] = meant
	}
	return all
}

// Add has the message key stand for word, in every language.
func (a Aliases) Add(key render.Key, word string) {
	for _, name := range Labels(key) {
		a[name] = word
	}
}

// Resolve returns what word stands for, or else word.
func (a Aliases) Resolve(word string) string { return cmp.Or(a[word], word) }

// Replace replaces each alias among words.
func (a Aliases) Replace(words []string) []string {
	text := " " + strings.Join(words, " ") + " "
	// The longest goes first, since it may hold a shorter one.
	longestFirst := func(x, y string) int { return cmp.Or(len(y)-len(x), strings.Compare(x, y)) }
	for _, said := range slices.SortedFunc(maps.Keys(a), longestFirst) {
		text = strings.ReplaceAll(text, " "+said+" ", " "+a[said]+" ")
	}
	return strings.Fields(text)
}
