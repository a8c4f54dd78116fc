// Package question finds the topic of the rules that a question asks about. It
// weighs the words and phrases in vocabulary, a file for each language, and reads
// every question in all of them at once.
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
	// enough is the least score that is answered, if no other topic has as much.
	enough = fair + weak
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
func Topics() []Topic { return slices.Sorted(maps.Keys(known().topics)) }

// Read finds the topics of a question.
func Read(text string) Reading {
	v := known()
	words := v.hear(text)
	scores := map[Topic]int{}
	for topic, terms := range v.topics {
		if n := score(terms, words); n > 0 {
			scores[topic] = n
		}
	}
	// "What are the rules for pairs?" is about pairs.
	for topic, n := range scores {
		if topic != Overview && n >= enough {
			delete(scores, Overview)
		}
	}
	topics := slices.SortedFunc(maps.Keys(scores), func(a, b Topic) int {
		return cmp.Or(scores[b]-scores[a], cmp.Compare(a, b))
	})
	return Reading{
		Topics: topics,
		Sure:   len(topics) > 0 && scores[topics[0]] >= enough && (len(topics) == 1 || scores[topics[0]] > scores[topics[1]]),
		Asks:   strings.Contains(text, "?") || slices.ContainsFunc(words, v.asking.fits),
	}
}

// score adds up the terms found. Of those that start at one word, only the heaviest counts.
func score(terms []term, words []word) (total int) {
	for i := range words {
		best := 0
		for _, t := range terms {
			if t.weight > best && t.phrase.starts(words[i:]) {
				best = t.weight
			}
		}
		total += best
	}
	return total
}
