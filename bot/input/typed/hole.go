package typed

import (
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine"
)

// Letter returns the only word, if that is one letter from a to z.
func (a Args) Letter() (byte, bool) {
	if len(a.Words) != 1 || len(a.Words[0]) != 1 || isNumber(a.Words[0]) {
		return 0, false
	}
	return a.Words[0][0], true
}

// Holes returns the letters that a sentence such as "why can't I play C?" names, each once.
func (a Args) Holes() (letters []string) {
	words := slices.DeleteFunc(spelling.Words(apostrophes.Replace(a.Raw)), isNumber)
	isLetter := func(i int) bool { return i < len(words) && len(words[i]) == 1 }
	for i, word := range words {
		// "A" and "I" are also words. They are holes at the end, and in a list: "a c", "a or c".
		listed := isLetter(i+1) && (word == "a" || i == 0) || word == "a" && isLetter(i+2)
		if isLetter(i) && (word != "a" && word != "i" || listed || i == len(words)-1) && !slices.Contains(letters, word) {
			letters = append(letters, word)
		}
	}
	return letters
}

// apostrophes keeps the t of "can't" from standing as a word.
var apostrophes = strings.NewReplacer("'t", "t", "’t", "t", "'s", "s", "’s", "s", "'d", "d", "’d", "d", "'m", "m", "’m", "m")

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
