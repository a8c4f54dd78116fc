// Package pattern is the language in which the files of packages phrase and question say what to look for.
//
// A pattern is words in order, with a few others allowed between them. Case and accents do not matter.
//
//	a|b     either word
//	stem*   any ending
//	@name   any of the words that the file lists under that name in [alike]
//	$kind   a word that the reader has marked as of that kind
//	_word   no other word may come before this one
//
// Commas and line ends divide patterns.
package pattern

import (
	"math/bits"
	"slices"
	"strings"
)

// MaxWords is the most words that are matched. It bounds the work, and fits a [Span].
const MaxWords = 40

// Word is a folded word of a text, with the forms that it has in a [Lexicon].
type Word struct {
	Text  string
	Forms []Form
}

// WithoutApostrophes keeps "can't" and "Konso'lar" one word each, as patterns write them.
func WithoutApostrophes(text string) string { return apostrophes.Replace(text) }

var apostrophes = strings.NewReplacer("'", "", "’", "")

// IsAny reports whether w has any of forms.
func (w Word) IsAny(forms []Form) bool {
	return slices.ContainsFunc(w.Forms, func(f Form) bool { return slices.Contains(forms, f) })
}

// Matchable is a [Word], or a type that embeds one.
type Matchable interface{ IsAny([]Form) bool }

// Pattern has a place for each of its words.
type Pattern []Place

// Place is one word of a pattern.
type Place struct {
	// Forms are those that may fill it.
	Forms []Form
	// gap is how many other words may come between it and the place before.
	gap int
}

// Find returns the words of p's first match, or none.
func Find[W Matchable](p Pattern, words []W) Span {
	for i := range words {
		if found := MatchAt(p, words, i); found != 0 {
			return found
		}
	}
	return 0
}

// MatchAt returns the words of the match that starts at words[i], or none.
func MatchAt[W Matchable](p Pattern, words []W, i int) Span {
	if !words[i].IsAny(p[0].Forms) {
		return 0
	}
	if len(p) == 1 {
		return 1 << i
	}
	for next := i + 1; next <= i+1+p[1].gap && next < len(words); next++ {
		if rest := MatchAt(p[1:], words, next); rest != 0 {
			return rest | 1<<i
		}
	}
	return 0
}

// Span is a set of a text's words, by index.
type Span uint64

// Has reports whether word i is in s.
func (s Span) Has(i int) bool { return s&(1<<i) != 0 }

// Len counts the words.
func (s Span) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest index.
func (s Span) First() int { return bits.TrailingZeros64(uint64(s)) }

// Last returns the highest index.
func (s Span) Last() int { return bits.Len64(uint64(s)) - 1 }
