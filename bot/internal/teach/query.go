package teach

import (
	"regexp"
	"slices"
	"strings"

	"mancalabot/bot/internal/typed"
	"mancalabot/engine"
	"mancalabot/render/question"
)

// rulesQuery is a question on the rules. Its ruleset is zero if it names no game.
type rulesQuery struct {
	rules engine.Ruleset
	question.Reading
}

// shortQuestion is the most words that ask about a game as a whole: "what is mangala?"
const shortQuestion = 3

// shortName is the longest name that is one slip from everyday words: "aware", or Turkish "kalan".
const shortName = 5

// joinedRuleset finds a ruleset in notation, as in "mangala+even".
var joinedRuleset = regexp.MustCompile(`[\pL-]+(\+\pL+)+`)

func parseRulesQuery(args typed.Args) rulesQuery {
	if topic := question.Topic(args.Raw); slices.Contains(question.Topics(), topic) {
		return rulesQuery{Reading: question.Reading{Topics: []question.Topic{topic}, Sure: true}}
	}
	args.Words = typed.WithoutNicknames(args.Words)
	if rules, topic, ok := rulesHeadline(args.Words); ok {
		return rulesQuery{rules, question.Reading{Topics: []question.Topic{topic}, Sure: true}}
	}
	// In a sentence "even" and "round" are only words, so a house rule needs its plus.
	text := typed.Fold(args.Raw)
	joined := joinedRuleset.FindString(text)
	if rules, _ := typed.Ruleset(typed.Words(joined)); !rules.IsZero() {
		text = strings.Replace(text, joined, "", 1)
		if len(typed.Words(text)) == 0 {
			text = string(question.Overview)
		}
		return rulesQuery{rules, question.Read(text)}
	}
	q := rulesQuery{gameAmong(args.Words), question.Read(text)}
	if !q.rules.IsZero() && q.Asks && len(q.Topics) == 0 && len(args.Words) <= shortQuestion {
		q.Topics, q.Sure = []question.Topic{question.Overview}, true
	}
	return q
}

// asksRules reports whether words are a question on the rules, even if they start
// like a command: "why can't I start from a pair?"
func asksRules(args typed.Args) bool {
	read := question.Read(args.Raw)
	return read.Sure && read.Asks && len(args.Words) > 2
}

// rulesHeadline reads words that are no sentence: a ruleset, a topic after one, or nothing.
func rulesHeadline(words []string) (engine.Ruleset, question.Topic, bool) {
	if len(words) == 0 {
		return engine.Ruleset{}, question.Overview, true
	}
	rules, rest := typed.Ruleset(words)
	whole := !rules.IsZero() && len(rest) == 0
	last := len(words) - 1
	if whole && slices.Contains(rules.HouseRules(), words[last]) {
		return rules, question.Overview, true
	}
	if read := question.Read(words[last]); read.Sure {
		rules, rest = typed.Ruleset(words[:last])
		// "round ending" is one subject, where "six setup" is a house rule and a topic.
		before := question.Read(strings.Join(words[:last], " "))
		subject := len(before.Topics) > 0 && before.Topics[0] != question.Variants
		return rules, read.Topics[0], !rules.IsZero() && len(rest) == 0 && !subject
	}
	return rules, question.Overview, whole
}

// gameAmong returns the game that a sentence names. A word beside the name may make it
// another game's, as in "modern mangala".
func gameAmong(words []string) engine.Ruleset {
	for i, word := range words {
		game, ok := gameInSentence(word)
		if !ok {
			continue
		}
		for _, beside := range words[max(i-1, 0):min(i+2, len(words))] {
			longer, rest := typed.Ruleset([]string{beside, game.Name()})
			spelt := func(part string) bool { return typed.Slip(beside, part) }
			if len(rest) == 0 && longer.Name() != game.Name() && slices.ContainsFunc(typed.Words(longer.Name()), spelt) {
				return longer
			}
		}
		return game
	}
	return engine.Ruleset{}
}

// gameInSentence reads a game's name with a suffix, as in "mangalada", or with a slip.
func gameInSentence(word string) (engine.Ruleset, bool) {
	for _, game := range engine.Games() {
		if strings.HasPrefix(word, game.Name()) {
			return game, true
		}
	}
	game, ok := typed.Game(word)
	return game, ok && len(game.Name()) > shortName && typed.Slip(word, game.Name())
}
