package study

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// postedAnswer is all that a hole's button under a posted position needs, so nothing is stored.
// It is no secret: nothing is scored, and anybody may press each hole in turn.
type postedAnswer struct {
	// game has no moves, and south is to move.
	game  engine.Game
	hole  engine.Move
	grade search.Grade
	cost  int
}

// gradeLetters has a letter for each [search.Grade].
var gradeLetters = []string{search.Unsettled: "u", search.Best: "b", search.ProbablyWorse: "p", search.Worse: "w"}

// closedHole is beyond the character of any count.
const closedHole = '~'

// String writes "kalah:000021100001FE:w2:e". To fit a button, each number of the position
// is one character, counted from 0. A star follows them while an opening is due.
func (a postedAnswer) String() string {
	notation := a.game.Position().String()
	parts := strings.FieldsFunc(notation, func(c rune) bool { return strings.ContainsRune(",/:", c) })
	var packed []byte
	for _, part := range parts[:len(parts)-1] {
		if n, err := strconv.ParseUint(part, 10, 8); err == nil {
			packed = append(packed, '0'+byte(n))
		} else {
			packed = append(packed, closedHole)
		}
	}
	opening := strings.TrimPrefix(parts[len(parts)-1], "s")
	return fmt.Sprintf("%v:%s%s:%s%d:%v", a.game.Ruleset(), packed, opening, gradeLetters[a.grade], a.cost, a.hole)
}

var postedArg = regexp.MustCompile(`^([^:]+):([0-~]{4,})(\*?):([ubpw])(\d{1,3}):([a-z])$`)

func parsePostedAnswer(arg string) (a postedAnswer, ok bool) {
	found := postedArg.FindStringSubmatch(arg)
	if found == nil {
		return a, false
	}
	var numbers []string
	for _, c := range found[2] {
		if c == closedHole {
			numbers = append(numbers, "x")
		} else {
			numbers = append(numbers, strconv.Itoa(int(c-'0')))
		}
	}
	n := len(numbers)/2 - 1
	game, err := engine.ParseRecord(fmt.Sprintf("%s %s/%s/%s/s%s",
		found[1], strings.Join(numbers[:n], ","), strings.Join(numbers[n:2*n], ","), strings.Join(numbers[2*n:], ":"), found[3]))
	a.grade = search.Grade(slices.Index(gradeLetters, found[4]))
	a.game, a.hole = game, engine.Move(found[6][0]-'a')
	a.cost, _ = strconv.Atoi(found[5]) // it is a few digits
	return a, err == nil
}
