package puzzle

import (
	"embed"
	"strconv"
	"strings"
	"sync"

	"mancalabot/engine"
)

// Rated is a line of play in which each of south's moves is the only one that wins.
type Rated struct {
	// Number counts from 1, within its game, apart from the numbers of a [Daily].
	Number int
	// Rating estimates how hard it is.
	Rating int
	// Solution holds both sides' moves. It starts and ends with one of south's.
	Solution engine.Game
}

// Each line of a game's file is a rating and a solution. Buttons and players' records name a
// puzzle by its line, so lines may be added but never changed.
//
//go:embed rated
var ratedFiles embed.FS

type ratedLine struct {
	rating int
	record string
}

var ratedLines = sync.OnceValue(func() map[string][]ratedLine {
	all := map[string][]ratedLine{}
	for _, game := range engine.Games() {
		data, _ := ratedFiles.ReadFile("rated/" + game.Name() + ".txt")
		for line := range strings.Lines(string(data)) {
			digits, record, _ := strings.Cut(line, " ")
			rating, _ := strconv.Atoi(digits) // a test reads every line
			all[game.Name()] = append(all[game.Name()], ratedLine{rating, record})
		}
	}
	return all
})

// RatedOf returns a game's rated puzzle of a given number, if it has one.
func RatedOf(game engine.Ruleset, number int) (Rated, bool) {
	lines := ratedLines()[game.Name()]
	if number < 1 || number > len(lines) {
		return Rated{}, false
	}
	solution, err := engine.ParseRecord(lines[number-1].record)
	return Rated{Number: number, Rating: lines[number-1].rating, Solution: solution}, err == nil
}

// Nearest returns the puzzle whose rating is nearest to the one given, among those
// that have not been seen. It reports false if all have.
func Nearest(game engine.Ruleset, rating int, seen func(number int) bool) (Rated, bool) {
	nearest, least := 0, 0
	for i, line := range ratedLines()[game.Name()] {
		if gap := max(line.rating-rating, rating-line.rating); (nearest == 0 || gap < least) && !seen(i+1) {
			nearest, least = i+1, gap
		}
	}
	return RatedOf(game, nearest)
}
