package render

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"mancalabot/engine"
)

// Topic is a part of a game's rules. Its value is kept in buttons.
type Topic string

// The topics that code refers to. The rulebooks name the others.
const (
	Overview      Topic = "overview"
	VariantsTopic Topic = "variants"
	boardTopic    Topic = "board"
	startsTopic   Topic = "starts"
	lengthTopic   Topic = "length"
	undoTopic     Topic = "undo"
	clocksTopic   Topic = "clocks"
)

// situations are subjects of questions that fall under different topics in different games,
// each with the topic that it has when no game is known.
var situations = map[Topic]Topic{
	"empty_row":     "passing",
	"moved_twice":   "passing",
	"extra_turn":    "stores",
	"skipped_hole":  "pairs",
	"ends_in_empty": "capture",
}

var allTopics = sync.OnceValue(func() []Topic {
	all := map[Topic]bool{Overview: true}
	for _, book := range rulebooks() {
		for _, c := range book.Chapters {
			all[c.Name] = true
		}
	}
	return slices.Sorted(maps.Keys(all))
})

// Topics returns the topics of all games, sorted.
func Topics() []Topic { return slices.Clone(allTopics()) }

// Subjects returns what a question can be about: the topics, and then the situations that fall under one.
func Subjects() []Topic { return append(Topics(), slices.Sorted(maps.Keys(situations))...) }

// Usual returns the topic that tells of a subject when no game is known.
func (t Topic) Usual() Topic { return cmp.Or(situations[t], t) }

// In returns the topic that tells of a subject in a ruleset, which may be zero.
func (t Topic) In(rs engine.Ruleset) Topic {
	return cmp.Or(toldInstead(rs, t), toldInstead(rs, t.Usual()), t.Usual())
}
