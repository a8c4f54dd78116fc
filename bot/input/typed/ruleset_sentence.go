package typed

import (
	"regexp"
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine"
)

// shortName is the longest name that is one slip from everyday words: "aware", or Turkish "kalan".
const shortName = 5

var inNotation = regexp.MustCompile(`[\pL-]+(\+\pL+\d*)+`)

// CutNotation takes a ruleset such as "mangala+even" out of a folded sentence. There a house
// rule needs its plus, since "even" and "round" are everyday words. With none, rules is zero.
func CutNotation(text string) (rules engine.Ruleset, rest string) {
	written := inNotation.FindString(text)
	if rules, _ = Ruleset(spelling.Words(written)); rules.IsZero() {
		return rules, text
	}
	return rules, strings.Replace(text, written, "", 1)
}

// RulesetInSentence returns the game that folded words name, with any seeds beside it. A word
// beside the name may make it another game's, as in "modern mangala".
func RulesetInSentence(words []string) engine.Ruleset {
	for i, word := range words {
		game, ok := GameInSentence(word)
		if !ok {
			continue
		}
		for _, beside := range words[max(i-1, 0):min(i+2, len(words))] {
			longer, rest := Ruleset([]string{beside, game.Name()})
			spelt := func(part string) bool { return Resembles(beside, part) }
			if len(rest) == 0 && longer.Name() != game.Name() && slices.ContainsFunc(spelling.Words(longer.Name()), spelt) {
				return longer
			}
		}
		return withSeedsBeside(game, words[:i], words[i+1:])
	}
	return engine.Ruleset{}
}

// withSeedsBeside gives a game the seeds that a sentence puts next to its name: "kalah 6", "6-seed kalah".
func withSeedsBeside(game engine.Ruleset, before, after []string) engine.Ruleset {
	var sizes []string
	if len(before) > 1 {
		if size, length := SizeAt(before[len(before)-2:]); length == 2 {
			sizes = append(sizes, size.String())
		}
	}
	for size, length := SizeAt(after); length > 0; size, length = SizeAt(after) {
		sizes, after = append(sizes, size.String()), after[length:]
	}
	rules, _ := Ruleset(append(sizes, spelling.Words(game.Name())...))
	return rules
}

// GameInSentence reads a game's name with a suffix, as in "mangalada", or with a slip.
func GameInSentence(word string) (engine.Ruleset, bool) {
	for _, game := range engine.Games() {
		if strings.HasPrefix(word, game.Name()) {
			return game, true
		}
	}
	game, ok := Game(word)
	return game, ok && len(game.Name()) > shortName && Resembles(word, game.Name())
}
