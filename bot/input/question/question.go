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
	Board    Topic = "board"
	Starts   Topic = "starts"
	Length   Topic = "length"
	Undo     Topic = "undo"
	Clocks   Topic = "clocks"
)

// situations are subjects that fall under different topics in different games, each with
// the topic that it has when no game is known. Examples are labelled with them as with topics.
var situations = map[Topic]Topic{
	"empty_row":     "passing",
	"moved_twice":   "passing",
	"extra_turn":    "stores",
	"skipped_hole":  "pairs",
	"ends_in_empty": "capture",
}

// IsSituation reports whether a subject is no topic itself, but falls under one.
func IsSituation(subject Topic) bool { return situations[subject] != "" }

// Placement returns the topic under which a game tells of a topic or a situation,
// or "" to leave it where it usually is.
type Placement func(subject Topic) Topic

func (place Placement) of(subject Topic) Topic {
	usual := cmp.Or(situations[subject], subject)
	return cmp.Or(place(subject), place(usual), usual)
}

const (
	// sureScore is the least score that is answered without the examples.
	sureScore = fair + weak
	// pointOdds is what a point of score adds to the log odds that the examples give.
	pointOdds = 0.35
	// offTopicScore is low because whoever writes to this bot most likely means the game.
	offTopicScore = -4
	// A topic is answered if its chance is above likely, and offered if above possible.
	likely, possible = 0.35, 0.1
	// certain replaces likely for a word or two, which say less.
	certain = 0.8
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
	// Lacked is a topic that the question names and the game lacks. The answer stands in for it.
	Lacked Topic
}

// Topics returns every topic that a question can be about.
func Topics() []Topic { return loadedVocabulary().names() }

// Knows reports whether a word is in the vocabulary of any language.
func Knows(text string) bool {
	return slices.ContainsFunc(loadedVocabulary().parseWords(text), func(w word) bool { return len(w.forms) > 0 })
}

// Read finds the topics of a question about no game in particular.
func Read(text string) Reading { return ReadFor(text, func(Topic) Topic { return "" }) }

// ReadFor finds the topics of a question among those of one game.
func ReadFor(text string, place Placement) Reading {
	v := loadedVocabulary()
	words := v.parseWords(text)
	scores := v.scores(words)
	named := ranked(scores)
	r := Reading{Asks: strings.Contains(text, "?") || slices.ContainsFunc(words, v.questionWords.fits)}
	var first, second int
	for i, topic := range named {
		switch told := place.of(topic); {
		case i == 0:
			first, r.Topics = scores[topic], []Topic{told}
		case !slices.Contains(r.Topics, told):
			second, r.Topics = max(second, scores[topic]), append(r.Topics, told)
		}
	}
	// The examples are sentences, and would only guess at a bare name or between two.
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

	bySubject := trainedClassifier().predict(v.features(words), func(subject Topic) int {
		if subject == offTopic {
			return offTopicScore
		}
		return max(scores[subject], scores[situations[subject]])
	})
	chance := map[Topic]float64{}
	for _, subject := range ranked(bySubject) {
		chance[place.of(subject)] += bySubject[subject]
	}
	order := ranked(chance)
	if order[0] == offTopic || name && chance[order[0]] <= certain {
		return r
	}
	r.Sure = chance[order[0]] > likely
	r.Topics = slices.DeleteFunc(order, func(t Topic) bool {
		return t == offTopic || !slices.Contains(r.Topics, t) && chance[t] <= possible
	})
	top := ranked(bySubject)[0]
	if usual := cmp.Or(situations[top], top); r.Sure && scores[usual] >= sureScore && place(usual) == r.Topics[0] {
		r.Lacked = usual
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
