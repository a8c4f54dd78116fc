package puzzle

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"sync"

	"mancalabot/engine"
)

// Buttons and players' records name a puzzle by its line in a file, so no line may be removed or moved.
//
//go:embed daily rated
var files embed.FS

// List is a set of puzzles for each game. Each list has its own numbers.
type List string

// The lists.
const (
	Daily List = "daily"
	Rated List = "rated"
)

// File returns the name of a game's file, within this package's folder.
func (l List) File(game engine.Ruleset) string { return string(l) + "/" + game.Name() + ".txt" }

// file is one game's list. Records are read only when they are needed.
type file struct {
	heads   []Puzzle
	records []string
	// served holds the numbers of those not retired, in an order that mixes early lines with late ones.
	served []int
}

var allFiles = sync.OnceValue(func() map[string]file {
	all := map[string]file{}
	for _, game := range engine.Games() {
		for _, name := range []string{Daily.File(game), Rated.File(game)} {
			var f file
			data, _ := files.ReadFile(name) // a new game has no file yet
			for line := range strings.Lines(string(data)) {
				p, record := parseHead(len(f.heads)+1, line)
				f.heads, f.records = append(f.heads, p), append(f.records, record)
				if !p.Retired {
					f.served = append(f.served, p.Number)
				}
			}
			const goldenRatio = 0x9e3779b9
			slices.SortFunc(f.served, func(a, b int) int { return cmp.Compare(uint32(a)*goldenRatio, uint32(b)*goldenRatio) })
			all[name] = f
		}
	}
	return all
})

// Get returns a game's puzzle of a given number, if it has one.
func (l List) Get(game engine.Ruleset, number int) (Puzzle, bool) {
	f := allFiles()[l.File(game)]
	if number < 1 || number > len(f.heads) {
		return Puzzle{}, false
	}
	p := f.heads[number-1]
	err := p.Line.UnmarshalText([]byte(f.records[number-1]))
	return p, err == nil
}

// All returns a game's puzzles by their numbers, retired ones included.
func (l List) All(game engine.Ruleset) (all []Puzzle) {
	for p, ok := l.Get(game, 1); ok; p, ok = l.Get(game, p.Number+1) {
		all = append(all, p)
	}
	return all
}

// OfDay returns a game's daily puzzle for a day, counted from any fixed one. The list starts again when it runs out.
func OfDay(game engine.Ruleset, day int) (Puzzle, bool) {
	served := allFiles()[Daily.File(game)].served
	if len(served) == 0 {
		return Puzzle{}, false
	}
	return Daily.Get(game, served[max(0, day)%len(served)])
}

// Nearest returns the rated puzzle whose rating is nearest to the one given, among those
// that have not been seen. It reports false if all have.
func Nearest(game engine.Ruleset, rating int, seen func(number int) bool) (Puzzle, bool) {
	f, nearest, least := allFiles()[Rated.File(game)], 0, 0
	for _, number := range f.served {
		own := f.heads[number-1].Rating
		if gap := max(own-rating, rating-own); (nearest == 0 || gap < least) && !seen(number) {
			nearest, least = number, gap
		}
	}
	return Rated.Get(game, nearest)
}
