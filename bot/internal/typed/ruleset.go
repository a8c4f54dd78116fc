package typed

import (
	"slices"

	"mancalabot/engine"
)

// fillers are words that people put around a game's name, or copy from a button.
var fillers = []string{"a", "an", "of", "to", "the", "with", "and", "game", "play", "one", "1", "single", "full", "match", "holes"}

// Ruleset finds a game and its house rules among words, in any order. It returns
// the words that are neither. With no game named, the ruleset is zero.
func Ruleset(words []string) (rules engine.Ruleset, rest []string) {
	words = slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(fillers, w) })
	for i, word := range words {
		if game, ok := Game(word); ok {
			rules, words = game, slices.Delete(words, i, i+1)
			break
		}
	}
	if rules.IsZero() {
		return rules, words
	}
	for _, word := range words {
		option, _ := Nearest(word, rules.Options())
		if with, err := rules.With(option); err == nil {
			rules = with
		} else if !slices.Contains(rules.HouseRules(), option) {
			rest = append(rest, word)
		}
	}
	return rules, rest
}

// Game returns the game that word names.
func Game(word string) (engine.Ruleset, bool) {
	games := engine.Games()
	names := make([]string, len(games))
	for i, game := range games {
		names[i] = game.Name()
	}
	name, ok := Nearest(word, names)
	if !ok {
		return engine.Ruleset{}, false
	}
	return games[slices.Index(names, name)], true
}
