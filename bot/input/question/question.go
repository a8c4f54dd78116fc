// Package question finds the topic of the rules that a question asks about. It weighs the
// patterns in vocabulary together with a classifier trained on examples. Both folders have
// a file for each language, and every question is read in all of them at once.
package question

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mancalabot/bot/input/pattern"
	"mancalabot/engine"
	"mancalabot/render"
)

const (
	// sureScore is the least score that is answered without the examples.
	sureScore = fair + weak
	// pointOdds is what a point of score adds to the log odds that the examples give.
	pointOdds = 0.35
	// offTopicScore is low because whoever writes to this bot most likely means the game.
	offTopicScore = -4
	// A topic is answered if its chance is above likely, and offered if above possible.
	likely, possible = 0.35, 0.1
	// certain replaces likely for a text of one or two words.
	certain = 0.8
	// maxName is the most words that are read as a name, if they ask nothing.
	maxName = 2
)

// Reading is what was made of a question.
type Reading struct {
	// Topics are those that the words point to, the likeliest first.
	Topics []render.Topic
	// Sure says that the first of them is the answer.
	Sure bool
	// Asks says that the text has the form of a question, whatever its subject.
	Asks bool
	// Lacked is a topic that the question names and the game lacks. The answer stands in for it.
	Lacked render.Topic
}

// Knows reports whether a word is in the vocabulary of any language.
func Knows(text string) bool {
	return slices.ContainsFunc(loadedVocabulary().parseWords(text), func(w pattern.Word) bool { return len(w.Forms) > 0 })
}

// Read finds the topics of a question about no game in particular.
func Read(text string) Reading { return ReadFor(engine.Ruleset{}, text) }

// ReadFor finds the topics of a question among those of one game.
func ReadFor(rules engine.Ruleset, text string) Reading {
	v := loadedVocabulary()
	words := v.parseWords(text)
	scores := v.scores(words)
	named := ranked(scores)
	r := Reading{Asks: strings.Contains(text, "?") || slices.ContainsFunc(words, func(w pattern.Word) bool { return w.IsAny(v.asking) })}
	var first, second int
	for i, topic := range named {
		switch told := topic.In(rules); {
		case i == 0:
			first, r.Topics = scores[topic], []render.Topic{told}
		case !slices.Contains(r.Topics, told):
			second, r.Topics = max(second, scores[topic]), append(r.Topics, told)
		}
	}
	// The classifier is trained on sentences, so it is not asked about a topic's bare name, or two of them.
	name := len(words) < maxName || len(words) == maxName && !r.Asks
	twoNames := first == second && first >= decisive && len(words) <= maxName+1
	switch {
	case name && first == 0, twoNames:
		return r
	case name && first > second && (first >= sureScore || text == string(named[0])):
		r.Sure = true
		if r.Topics[0] != named[0] {
			r.Lacked = named[0]
		}
		return r
	}

	bySubject := trainedClassifier().predict(v.features(words), scores)
	subjects, chance := ranked(bySubject), map[render.Topic]float64{}
	for _, subject := range subjects {
		chance[subject.In(rules)] += bySubject[subject]
	}
	order := ranked(chance)
	if order[0] == offTopic || name && chance[order[0]] <= certain {
		return r
	}
	r.Sure = chance[order[0]] > likely
	r.Topics = slices.DeleteFunc(order, func(t render.Topic) bool {
		return t == offTopic || !slices.Contains(r.Topics, t) && chance[t] <= possible
	})
	if usual := subjects[0].Usual(); r.Sure && scores[usual] >= sureScore && usual != r.Topics[0] && usual.In(rules) == r.Topics[0] {
		r.Lacked = usual
	}
	return r
}

// ranked returns the topics, the highest first.
func ranked[N cmp.Ordered](by map[render.Topic]N) []render.Topic {
	return slices.SortedFunc(maps.Keys(by), func(a, b render.Topic) int {
		return cmp.Or(cmp.Compare(by[b], by[a]), cmp.Compare(a, b))
	})
}
