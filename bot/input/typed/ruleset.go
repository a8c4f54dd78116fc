package typed

import (
	"slices"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine"
	"mancalabot/render"
)

// fillers are words that people put around a game's name, or copy from a button.
var fillers = []string{"a", "an", "of", "to", "the", "with", "and", "game", "play", "single", "full", "match", "holes"}

// NamedRuleset is [Ruleset] for the words of any language. Whatever the bot calls
// a game or a house rule can be typed back to it.
func NamedRuleset(words []string) (rules engine.Ruleset, rest []string) {
	args, _ := Args{Words: houseRuleNames().Replace(WithSizes(WithoutNicknames(words)))}.TakeAny("game.fillers")
	return Ruleset(args.Words)
}

// houseRuleNames gives the house rule for each of its names: "one round" is round.
var houseRuleNames = sync.OnceValue(func() Aliases {
	all := ReadAliases("house.typed.nicknames")
	for _, game := range engine.Games() {
		for _, option := range game.Options() {
			all.Add(render.Key("game."+game.Name()+"."+option+".name"), option)
		}
	}
	return all
})

var nicknames = sync.OnceValue(func() Aliases { return ReadAliases("game.nicknames") })

// WithoutNicknames replaces what players say for a word of a game's name: "school mangala".
func WithoutNicknames(words []string) []string {
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = nicknames().Resolve(word)
	}
	return plain
}

// Ruleset finds a game and its house rules among words, in any order. It returns
// the words that are neither. With no game named, the ruleset is zero.
func Ruleset(words []string) (rules engine.Ruleset, rest []string) {
	// "Mancala" names no one game, though it is a slip away from one.
	args, _ := Args{Words: withoutOne(WithSizes(words))}.Take(slices.Concat(fillers, Keywords("input.mancala"))...)
	rules, words = gameAmong(args.Words)
	if rules.IsZero() {
		return rules, words
	}
	rules, words = sized(rules, words)
	for _, word := range words {
		option, _ := Nearest(word, rules.Options())
		if _, isSize := ParseSize(option); isSize || len(word) == 1 || IsCount(word) && word != option {
			option = "" // a number must be exact, and a letter is a move
		}
		if with, err := rules.With(option); err == nil {
			rules = with
		} else if !slices.Contains(rules.HouseRules(), option) {
			rest = append(rest, word)
		}
	}
	return rules, rest
}

// sized applies the sizes among words to a game. A size that it cannot have, or a second
// number of seeds, comes first among the other words.
func sized(game engine.Ruleset, words []string) (rules engine.Ruleset, rest []string) {
	var refused []string
	rules, seeded := game, false
	for _, word := range words {
		size, ok := ParseSize(word)
		with, err := game.With(word)
		switch {
		case !ok || SeedCounts(game) == nil:
			rest = append(rest, word)
		case size.Unit == Seeds && seeded, err != nil && size != usualSize(game, size.Unit):
			refused = append(refused, word)
		case size.Unit == Seeds:
			rules, seeded = with, true
		}
	}
	return rules, append(refused, rest...)
}

// withoutOne drops the number from "one game" and "1 round". Anywhere else it may mean something.
func withoutOne(words []string) (kept []string) {
	for i, word := range words {
		if n, _ := CountIn(word); n != 1 || i+1 == len(words) || !slices.Contains([]string{"game", "match", "round"}, words[i+1]) {
			kept = append(kept, word)
		}
	}
	return kept
}

// Game returns the game that word names.
func Game(word string) (engine.Ruleset, bool) {
	rules, _ := Ruleset([]string{word})
	return rules, !rules.IsZero()
}

// gameAmong finds the game of whose name the most words are there, and returns the
// other words. Between "mangala" and "mangala-modern", a word that both have means the shorter.
func gameAmong(words []string) (found engine.Ruleset, rest []string) {
	rest = words
	for _, game := range engine.Games() {
		name := spelling.Words(game.Name())
		others := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			part, _ := Nearest(word, nameWords)
			i := slices.Index(name, part)
			if i >= 0 {
				name = slices.Delete(name, i, i+1)
			}
			return i >= 0
		})
		if len(others) < len(rest) {
			found, rest = game, others
		}
	}
	return found, rest
}

// nameWords holds each word of every game's name once.
var nameWords = func() (all []string) {
	for _, game := range engine.Games() {
		all = append(all, spelling.Words(game.Name())...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}()
