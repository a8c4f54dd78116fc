package match

import (
	"fmt"
	"slices"
)

// Level is how well the computer plays, from [Easy] to [Master]. Zero is no level.
type Level int

// The levels that have names.
const (
	Easy   Level = 1
	Medium Level = 3
	Hard   Level = 5
	Master Level = 8
)

// levelWords are stored, and are in buttons, so they never change.
var levelWords = []string{Easy: "easy", "level2", Medium: "medium", "level4", Hard: "hard", "level6", "level7", Master: "master"}

// Levels returns every level, the weakest first.
func Levels() (all []Level) {
	for l := Easy; l <= Master; l++ {
		all = append(all, l)
	}
	return all
}

// HasName reports whether the level has a name as well as its number.
func (l Level) HasName() bool { return l == Easy || l == Medium || l == Hard || l == Master }

// String returns the level as one word, which can also be typed.
func (l Level) String() string { return levelWords[l] }

// MarshalText returns [Level.String].
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what [Level.String] wrote.
func (l *Level) UnmarshalText(text []byte) error {
	i := slices.Index(levelWords, string(text))
	if i < 0 {
		return fmt.Errorf("no such level as %q", text)
	}
	*l = Level(i)
	return nil
}
