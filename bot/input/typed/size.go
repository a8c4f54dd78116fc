package typed

import (
	"regexp"
	"slices"
	"strconv"
	"sync"

	"mancalabot/engine"
)

// Size is a number of seeds in each hole, or of holes in a row, that was typed beside a game's name.
// As a word it is written like the house rules that set one: "seeds6".
type Size struct {
	Unit  SizeUnit
	Count int
}

// SizeUnit is what a [Size] counts.
type SizeUnit string

// The units of a [Size].
const (
	Seeds SizeUnit = "seeds"
	Holes SizeUnit = "holes"
)

func (s Size) String() string { return string(s.Unit) + strconv.Itoa(s.Count) }

var (
	sizeWord = regexp.MustCompile(`^(seeds|holes)(\d{1,6})$`)
	// boardSize is how books write holes and seeds: "Kalah(6,4)".
	boardSize = regexp.MustCompile(`(?i)\b(kalah)\s*\(\s*(\d{1,2})\s*,\s*(\d{1,2})\s*\)`)

	numberNames = sync.OnceValue(func() Aliases { return ReadAliases("house.typed.numbers") })
)

// ParseSize reads what [Size.String] wrote.
func ParseSize(word string) (Size, bool) {
	parts := sizeWord.FindStringSubmatch(word)
	if parts == nil {
		return Size{}, false
	}
	n, _ := strconv.Atoi(parts[2]) // it is a few digits
	return Size{SizeUnit(parts[1]), n}, true
}

// SpellSizes rewrites "Kalah(6,4)" in words, since its punctuation tells what the numbers are.
func SpellSizes(text string) string {
	return boardSize.ReplaceAllString(text, "$1 holes$2 seeds$3 ")
}

// usualSize returns the size of a game without house rules.
func usualSize(game engine.Ruleset, unit SizeUnit) Size {
	start := game.Base().Start()
	if unit == Holes {
		return Size{Holes, start.Columns()}
	}
	return Size{Seeds, start.Count(engine.Hole{})}
}

// SeedCounts returns the numbers of seeds that a game can start with, or none if it has no choice.
func SeedCounts(game engine.Ruleset) (counts []int) {
	for _, option := range game.Options() {
		if size, ok := ParseSize(option); ok {
			counts = append(counts, size.Count)
		}
	}
	if counts != nil {
		counts = append(counts, usualSize(game, Seeds).Count)
		slices.Sort(counts)
	}
	return counts
}

// SizeAt reads the size that words start with, and returns how many of them it takes, or 0:
// "six seeds", "seeds 6", "6 holes", or a bare digit, which counts seeds.
func SizeAt(words []string) (size Size, length int) {
	var pair [2]string
	copy(pair[:], words)
	first, second := pair[0], pair[1]
	if size, ok := ParseSize(first); ok {
		return size, 1
	}
	n, counted := CountIn(first)
	if unit, ok := unitIn(second); ok && counted {
		return Size{unit, n}, 2
	}
	if unit, ok := unitIn(first); ok {
		if n, counted = CountIn(second); counted {
			return Size{unit, n}, 2
		}
	}
	// "1" is likelier to count games, and a longer number to be a time without its unit.
	_, timed := units()[second]
	other := timed || slices.Contains(Keywords(setsKey), second) || slices.Contains(Keywords("input.rounds"), second)
	if counted && n > 1 && n < 10 && !other {
		return Size{Seeds, n}, 1
	}
	return Size{}, 0
}

// IsCount reports whether word is a number, in digits or spelt out.
func IsCount(word string) bool {
	_, ok := CountIn(word)
	return ok
}

// CountIn reads a number, in digits or spelt out.
func CountIn(word string) (int, bool) {
	n, err := strconv.Atoi(numberNames().Resolve(word))
	return n, err == nil && n < 1e6
}

func unitIn(word string) (SizeUnit, bool) {
	if slices.Contains(Keywords("house.typed.holes"), word) {
		return Holes, true
	}
	return Seeds, slices.Contains(Keywords("house.typed.seeds"), word)
}

// WithSizes joins each size among words into one word, if they name a game that has a choice of seeds.
func WithSizes(words []string) []string {
	if game, _ := gameAmong(words); SeedCounts(game) == nil {
		return words
	}
	var joined []string
	for len(words) > 0 {
		word := words[0]
		size, length := SizeAt(words)
		if length > 0 {
			word = size.String()
		}
		joined, words = append(joined, word), words[max(length, 1):]
	}
	return joined
}

// CutSizes takes the sizes that have a unit from among words, each as one word.
func CutSizes(words []string) (sizes, rest []string) {
	for len(words) > 0 {
		size, length := SizeAt(words)
		if _, spelt := ParseSize(words[0]); spelt || length > 1 {
			sizes, words = append(sizes, size.String()), words[length:]
		} else {
			rest, words = append(rest, words[0]), words[1:]
		}
	}
	return sizes, rest
}
