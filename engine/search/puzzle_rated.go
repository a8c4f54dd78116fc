package search

import (
	"strconv"
	"strings"
	"sync"

	"mancalabot/engine"
)

// RatedPuzzle is a line of play in which each of south's moves is the only one that wins.
type RatedPuzzle struct {
	// Number counts from 1, within its game, apart from the numbers of a [Puzzle].
	Number int
	// Rating estimates how hard it is.
	Rating int
	// Solution holds both sides' moves. It starts and ends with one of south's.
	Solution engine.Game
}

// ratedLine is a line of a file in puzzles/rated. Buttons and players' records name a
// puzzle by its line, so lines may be added but never changed.
type ratedLine struct {
	rating int
	record string
}

var ratedLines = sync.OnceValue(func() map[string][]ratedLine {
	all := map[string][]ratedLine{}
	for _, game := range engine.Games() {
		data, _ := puzzles.ReadFile("puzzles/rated/" + game.Name() + ".txt")
		for line := range strings.Lines(string(data)) {
			digits, record, _ := strings.Cut(line, " ")
			rating, _ := strconv.Atoi(digits) // a test reads every line
			all[game.Name()] = append(all[game.Name()], ratedLine{rating, record})
		}
	}
	return all
})

// RatedPuzzleOf returns a game's rated puzzle of a given number, if it has one.
func RatedPuzzleOf(game engine.Ruleset, number int) (RatedPuzzle, bool) {
	lines := ratedLines()[game.Name()]
	if number < 1 || number > len(lines) {
		return RatedPuzzle{}, false
	}
	solution, err := engine.ParseRecord(lines[number-1].record)
	return RatedPuzzle{Number: number, Rating: lines[number-1].rating, Solution: solution}, err == nil
}

// NearestPuzzle returns the puzzle whose rating is nearest to the one given, among those
// that have not been seen. It reports false if all have.
func NearestPuzzle(game engine.Ruleset, rating int, seen func(number int) bool) (RatedPuzzle, bool) {
	nearest, least := 0, 0
	for i, line := range ratedLines()[game.Name()] {
		if gap := max(line.rating-rating, rating-line.rating); (nearest == 0 || gap < least) && !seen(i+1) {
			nearest, least = i+1, gap
		}
	}
	return RatedPuzzleOf(game, nearest)
}
