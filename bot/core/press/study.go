package press

import (
	"fmt"
	"regexp"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// Study opens a study board in a message of its own. Its argument is a [Cursor].
const Study Verb = "study"

// History shows the page of the presser's finished games that starts at the game whose
// number is its argument, or with 0 at the newest.
const History Verb = "done"

// MaxLine is the most moves that a cursor holds beyond its game.
const MaxLine = 30

// Cursor is a place on a study board. Buttons carry it whole, so that they need no state.
type Cursor struct {
	// Game is the game being studied. If it is zero, Record names one of the presser's own records.
	Game   match.ID
	Record uint32
	// Ply is how many of its moves have been played, and Line the letters of those tried since.
	Ply  int
	Line string
}

// Button returns a button that takes the cursor to a verb. The tag tells it from others that do the same.
func (c Cursor) Button(label string, v Verb, tag string) chat.Button {
	arg := fmt.Sprintf("%s.%d.%s.%s", strconv.FormatUint(uint64(c.Record), 36), c.Ply, c.Line, tag)
	return chat.Button{Label: label, Data: Data{Verb: v, Game: c.Game, Arg: arg}.String()}
}

var cursorArg = regexp.MustCompile(`^([0-9a-z]{1,7})\.(\d{1,6})\.([a-z]*)\.(.*)$`)

// ParseCursor reads what [Cursor.Button] wrote.
func ParseCursor(d Data) (c Cursor, tag string, ok bool) {
	found := cursorArg.FindStringSubmatch(d.Arg)
	if found == nil {
		return c, "", false
	}
	record, err := strconv.ParseUint(found[1], 36, 32)
	ply, _ := strconv.Atoi(found[2]) // it is a few digits
	return Cursor{d.Game, uint32(record), ply, found[3]}, found[4], err == nil && len(found[3]) <= MaxLine
}
