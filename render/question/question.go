// Package question finds the topic of the rules that a question asks about. It
// weighs the words and phrases in vocabulary and what it learns from examples, each
// a file for each language, and reads every question in all of them at once.
package question

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Topic is a part of a game's rules. Its value is kept in buttons.
type Topic string

// The topics that are more than a game's data. The vocabulary names the others.
const (
	Overview Topic = "overview"
	Variants Topic = "variants"
)

const (
	// sureScore is the least score that is answered without the examples.
	sureScore = fair + weak
	// pointOdds is what a point of score adds to the log odds that the examples give.
	pointOdds = 0.5
	// A topic is answered if its chance is above likely, and offered if above possible.
	likely, possible = 0.5, 0.1
	// maxName is the most words that are read as a name, if they ask nothing.
	maxName = 2
	// maxWords bounds the work that one message can cause.
	maxWords = 40
)

// Reading is what was made of a question.
type Reading struct {
	// Topics are those that the words point to, the likeliest first.
	Topics []Topic
	// Sure says that the first of them is the answer.
	Sure bool
	// Asks says that the text has the form of a question, whatever its subject.
	Asks bool
}

// Topics returns every topic that a question can be about.
func Topics() []Topic { return loadedVocabulary().names() }

// Read finds the topics of a question.
func Read(text string) Reading {
	v := loadedVocabulary()
	words := v.parseWords(text)
	scores := v.scores(words)
	r := Reading{
		Topics: ranked(scores),
		Asks:   strings.Contains(text, "?") || slices.ContainsFunc(words, v.questionWords.fits),
	}
	var first, second int
	if len(r.Topics) > 0 {
		first = scores[r.Topics[0]]
	}
	if len(r.Topics) > 1 {
		second = scores[r.Topics[1]]
	}
	// The examples are sentences, and would only guess at a bare name or between two.
	name := len(words) < maxName || len(words) == maxName && !r.Asks
	twoNames := first == second && first >= decisive && len(words) <= maxName+1
	if name || twoNames {
		r.Sure = first >= sureScore && first > second
		return r
	}
	chance := trainedClassifier().predict(v.features(words), scores)
	if order := ranked(chance); order[0] != offTopic {
		r.Sure = chance[order[0]] > likely
		r.Topics = slices.DeleteFunc(order, func(t Topic) bool {
			return t == offTopic || scores[t] == 0 && chance[t] <= possible
		})
	}
	return r
}

// ranked returns the topics, the highest first.
func ranked[N cmp.Ordered](by map[Topic]N) []Topic {
	return slices.SortedFunc(maps.Keys(by), func(a, b Topic) int {
		return cmp.Or(cmp.Compare(by[b], by[a]), cmp.Compare(a, b))
	})
}

// scores adds up the terms found. Of a topic's terms that start at one word, only the heaviest counts.
func (v *vocabulary) scores(words []word) map[Topic]int {
	scores := map[Topic]int{}
	for i, w := range words {
		best := map[Topic]int{}
		for _, f := range w.forms {
			for _, t := range v.terms[f] {
				if t.weight > best[t.topic] && t.phrase.starts(words[i:]) {
					best[t.topic] = t.weight
				}
			}
		}
		for topic, weight := range best {
			scores[topic] += weight
		}
	}
	// "What are the rules for pairs?" is about pairs.
	for topic, n := range scores {
		if topic != Overview && n >= sureScore {
			delete(scores, Overview)
		}
	}
	return scores
}
