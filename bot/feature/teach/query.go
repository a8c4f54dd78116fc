package teach

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/input/phrase"
	"mancalabot/bot/input/question"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
)

// rulesQuery is a question on the rules. Its ruleset is zero if it names no game.
type rulesQuery struct {
	rules engine.Ruleset
	question.Reading
	// text is what to read again once the game is known, or "" if the reading is final.
	text string
	// inPassing says that the game was only mentioned in a sentence.
	inPassing bool
	// unknown are words that the answer is to name, since they had no part in it.
	unknown []string
}

// about returns the query as it reads in one game, whose topics alone can answer it.
func (q rulesQuery) about(rules engine.Ruleset) rulesQuery {
	q.rules = rules
	if q.text != "" && !rules.IsZero() {
		q.Reading = question.ReadFor(rules, q.text)
	}
	return q
}

// isKeywords reports whether the query's words are too few to be a sentence, which may hold any words and speak of several things.
func (q rulesQuery) isKeywords(args typed.Args) bool {
	return !q.Asks && len(args.Words) <= shortQuestion
}

// page returns the topic whose page answers a query that is sure.
func (q rulesQuery) page() render.Topic { return cmp.Or(q.Lacked, q.Topics[0]) }

func topicQuery(rules engine.Ruleset, topic render.Topic) rulesQuery {
	return rulesQuery{text: string(topic), Reading: question.Reading{Topics: []render.Topic{topic}, Sure: true}}.about(rules)
}

func sentenceQuery(rules engine.Ruleset, text string) rulesQuery {
	return rulesQuery{text: text, Reading: question.Read(text)}.about(rules)
}

// parseRulesCommand reads the arguments of /rules.
func parseRulesCommand(args typed.Args) rulesQuery {
	game, asked := args.Cut("game")
	rules, unknown := typed.NamedRuleset(game.Words)
	if rules.IsZero() || len(unknown) > 0 {
		// People type their question into the first field too.
		return parseRulesQuery(args)
	}
	q := parseRulesQuery(asked).about(rules)
	q.inPassing = false
	return q
}

// shortQuestion is the most words that ask about a game as a whole: "what is mangala?"
const shortQuestion = 3

func parseRulesQuery(args typed.Args) rulesQuery {
	if topic, ok := topicNamed(args.Raw); ok {
		return topicQuery(engine.Ruleset{}, topic)
	}
	args.Words = typed.WithoutNicknames(args.Words)
	if rules, topic, ok := rulesHeadline(typed.WithSizes(args.Words)); ok {
		return topicQuery(rules, topic)
	}
	text := spelling.Fold(args.Raw)
	if rules, text := typed.CutNotation(text); !rules.IsZero() {
		if len(spelling.Words(text)) == 0 {
			text = string(render.Overview)
		}
		return sentenceQuery(rules, text)
	}
	rules := typed.RulesetInSentence(args.Words)
	// A name before the question is no part of it: "mangala-modern" would suggest the two Mangalas.
	first, rest, _ := strings.Cut(text, " ")
	leads := first == rules.Name()
	if leads && len(spelling.Words(rest)) > 1 {
		text = rest
	}
	q := sentenceQuery(rules, text)
	if !rules.IsZero() && q.Asks && len(q.Topics) == 0 && len(args.Words) <= shortQuestion {
		q = topicQuery(rules, render.Overview)
	}
	q.inPassing = !leads
	return q
}

// asksRules reports whether words are a question on the rules, even if they start
// like a command: "why can't I start from a pair?"
func asksRules(args typed.Args) bool {
	read := question.Read(args.Raw)
	return read.Sure && read.Asks && len(args.Words) > 2
}

// rulesHeadline reads words that are no sentence: a ruleset, a topic after one, or nothing.
func rulesHeadline(words []string) (engine.Ruleset, render.Topic, bool) {
	if len(words) == 0 {
		return engine.Ruleset{}, render.Overview, true
	}
	rules, rest := typed.Ruleset(words)
	whole := !rules.IsZero() && len(rest) == 0
	last := len(words) - 1
	if whole && slices.Contains(rules.HouseRules(), words[last]) {
		return rules, render.Overview, true
	}
	if read := question.Read(words[last]); read.Sure {
		rules, rest = typed.Ruleset(words[:last])
		// "round ending" is one subject, where "six setup" is a house rule and a topic.
		before := question.Read(strings.Join(words[:last], " "))
		subject := len(before.Topics) > 0 && before.Topics[0] != render.VariantsTopic && before.Topics[0] != read.Topics[0]
		return rules, read.Topics[0], !rules.IsZero() && len(rest) == 0 && !subject
	}
	return rules, render.Overview, whole
}

// gamesAmong returns each game that one word of a sentence names.
func gamesAmong(words []string) (games []engine.Ruleset) {
	for _, word := range words {
		if game, ok := typed.GameInSentence(word); ok && !slices.Contains(games, game) {
			games = append(games, game)
		}
	}
	return games
}

func topicNamed(word string) (render.Topic, bool) {
	return render.Topic(word), slices.Contains(render.Topics(), render.Topic(word))
}

// unknownWords returns those that are no everyday word, no word of the rules and no part of a ruleset.
func unknownWords(args typed.Args) []string {
	_, rest := typed.NamedRuleset(args.Words)
	return slices.DeleteFunc(phrase.Unexplained("rules", strings.Join(rest, " ")), func(word string) bool {
		_, isGame := typed.GameInSentence(word)
		return isGame || question.Knows(word)
	})
}
