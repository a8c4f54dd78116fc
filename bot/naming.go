package bot

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// namedRuleset is [typed.Ruleset] for the words of any language. Whatever the
// bot calls a game or a house rule can be typed back to it.
func namedRuleset(words []string) (rules engine.Ruleset, rest []string) {
	words = rename(withoutNicknames(words), houseRuleNames())
	return typed.Ruleset(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers(), word) }))
}

func namesGame(word string) bool {
	_, ok := typed.Game(word)
	return ok
}

// withSettingNames puts a setting's own name in place of its label in any
// language: "resim" is picture, and "sessiz saatler" quiet.
func withSettingNames(args typed.Args) typed.Args {
	names := map[string]string{}
	for _, style := range styleNames() {
		addNames(names, render.Key("style."+style), style)
	}
	for _, h := range append(slices.Clone(switches), quietHabit) {
		addNames(names, render.Key("habit."+h+".name"), string(h))
	}
	args.Words = rename(args.Words, names)
	return args
}

// addNames has the message key stand for word, in every language.
func addNames(names map[string]string, key render.Key, word string) {
	for _, name := range everywhere(key) {
		names[typed.Fold(name)] = word
	}
}

// rename replaces each name among words, even a name of several.
func rename(words []string, names map[string]string) []string {
	text := " " + strings.Join(words, " ") + " "
	for name, word := range names {
		text = strings.ReplaceAll(text, " "+name+" ", " "+word+" ")
	}
	return strings.Fields(text)
}

// houseRuleNames gives the house rule for each of its names: "tek el" is round.
var houseRuleNames = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, game := range engine.Games() {
		for _, option := range game.Options() {
			addNames(all, render.Key("game."+game.Name()+"."+option+".name"), option)
		}
	}
	return all
})

var fillers = sync.OnceValue(func() (all []string) {
	for _, words := range everywhere("game.fillers") {
		all = append(all, typed.Words(words)...)
	}
	return all
})

// nicknames are what players say for a word of a game's name: "school mangala".
var nicknames = sync.OnceValue(func() map[string]string { return wordPairs("game.nicknames") })

func withoutNicknames(words []string) []string {
	plain := make([]string, len(words))
	for i, word := range words {
		plain[i] = cmp.Or(nicknames()[word], word)
	}
	return plain
}

// wordPairs reads a message of the form "said=meant said=meant", in every language.
func wordPairs(key render.Key) map[string]string {
	all := map[string]string{}
	for _, pairs := range everywhere(key) {
		for pair := range strings.FieldsSeq(typed.Fold(pairs)) {
			said, meant, _ := strings.Cut(pair, "=")
			all[said] = meant
		}
	}
	return all
}
