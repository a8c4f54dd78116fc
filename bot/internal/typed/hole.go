package typed

import (
	"slices"
	"strings"

	"mancalabot/engine"
)

// Letter returns the only word, if that is one letter from a to z.
func (a Args) Letter() (byte, bool) {
	if len(a.Words) != 1 || len(a.Words[0]) != 1 || isNumber(a.Words[0]) {
		return 0, false
	}
	return a.Words[0][0], true
}

// LetterAmong returns the one hole that a sentence such as "why can't I play C?"
// names. "A" and "I" are also words, so any other letter comes first.
func (a Args) LetterAmong() (byte, bool) {
	var letters []string
	for _, word := range Words(apostrophes.Replace(a.Raw)) {
		if len(word) == 1 && !isNumber(word) {
			letters = append(letters, word)
		}
	}
	if i := slices.IndexFunc(letters, func(l string) bool { return l != "a" && l != "i" }); i >= 0 {
		return letters[i][0], true
	}
	// Those two count only at the end, as in "can I play A".
	if n := len(a.Words); n > 0 && len(letters) > 0 && a.Words[n-1] == letters[len(letters)-1] {
		return a.Words[n-1][0], true
	}
	return 0, false
}

// apostrophes keeps the t of "can't" from standing as a word.
var apostrophes = strings.NewReplacer("'t", "t", "’t", "t", "'s", "s", "’s", "s")

// widest is the number of holes in the longest row of any game.
var widest = func() (n int) {
	for _, rules := range engine.Games() {
		n = max(n, rules.Start().Columns())
	}
	return n
}()

// Column returns the move for a letter, if any board has a hole of that name.
func Column(letter byte) (engine.Move, bool) {
	hole := engine.Move(letter - 'a')
	return hole, letter >= 'a' && OnSomeBoard(hole)
}

// OnSomeBoard reports whether any game has such a hole.
func OnSomeBoard(hole engine.Move) bool { return int(hole) < widest }
