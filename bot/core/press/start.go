package press

import (
	"strconv"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

const (
	secondWord  = "second"
	shuffleWord = "shuffle"
)

// UnknownWord is a word of an argument that no release has written.
type UnknownWord string

func (w UnknownWord) Error() string { return "unknown word " + string(w) }

// writeSets writes the terms of a match of sets: " 5x shuffle".
func writeSets(t match.Terms) (text string) {
	if t.Sets > 0 {
		text = " " + strconv.Itoa(t.Sets) + "x"
	}
	if t.Shuffle {
		text += " " + shuffleWord
	}
	return text
}

// readSets reads one word of what writeSets wrote, and reports whether it was one.
func readSets(t *match.Terms, word string) bool {
	digits, counted := strings.CutSuffix(word, "x")
	if n, _ := strconv.Atoi(digits); counted && n > 0 && n <= match.MaxSets {
		t.Sets = n
		return true
	}
	t.Shuffle = t.Shuffle || word == shuffleWord
	return word == shuffleWord
}

// ComputerGame is a game to start against the computer. A zero field is the default, which for the level is the person's own.
type ComputerGame struct {
	Rules engine.Ruleset
	Level match.Level
	// Side is the person's.
	Side engine.Side
	// Terms holds only sets and shuffle.
	Terms match.Terms
}

// String writes the game: "kalah hard second".
func (g ComputerGame) String() string {
	text := strings.TrimSpace(g.Rules.String() + " " + g.Level.String())
	if g.Side == engine.North {
		text += " " + secondWord
	}
	return text + writeSets(g.Terms)
}

// ParseComputerGame reads what [ComputerGame.String] wrote. Its error is an [UnknownWord].
func ParseComputerGame(arg string) (g ComputerGame, err error) {
	for word := range strings.FieldsSeq(arg) {
		switch rules, err := engine.ParseRuleset(word); {
		case err == nil:
			g.Rules = rules
		case g.Level.UnmarshalText([]byte(word)) == nil:
		case word == secondWord:
			g.Side = engine.North
		case !readSets(&g.Terms, word):
			return ComputerGame{}, UnknownWord(word)
		}
	}
	return g, nil
}
