// Package startlink writes and reads the payloads of links to the private chat.
// Links outlive releases in chats, so every released form stays readable.
package startlink

import (
	"strconv"
	"strings"

	"mancalabot/engine/match"
)

// Kind says what a link does.
type Kind string

// The kinds of link. Package render writes that of Alerts.
const (
	Join     Kind = "join"
	Board    Kind = "board"
	Hint     Kind = "hint"
	Puzzle   Kind = "puzzle"
	Answer   Kind = "answer"
	Why      Kind = "why"
	Settings Kind = "settings"
	Alerts   Kind = "alerts"
	Study    Kind = "study"
	History  Kind = "history"
	Private  Kind = "private"
	Blocks   Kind = "blocks"
	Seek     Kind = "seek"
	Data     Kind = "data"
	Rematch  Kind = "rematch"
)

// Link is a payload: its kind, and then its game and argument if it has them, as
// in "why-12-c" or "join-7K2M9XQ4TB". Anyone can type one.
type Link struct {
	Kind Kind
	Game match.ID
	Arg  string
}

func (l Link) String() string {
	text := string(l.Kind)
	if l.Game != 0 {
		text += "-" + strconv.FormatUint(uint64(l.Game), 10)
	}
	if l.Arg != "" {
		text += "-" + l.Arg
	}
	return text
}

// Parse reads a payload that has been split into lower-case words at its hyphens.
// It does not check that the kind is known.
func Parse(words []string) (Link, bool) {
	if len(words) == 0 {
		return Link{}, false
	}
	l, rest := Link{Kind: Kind(words[0])}, words[1:]
	// A code may be all digits.
	if len(rest) > 0 && l.Kind != Join {
		if game, err := strconv.ParseUint(rest[0], 10, 63); err == nil {
			l.Game, rest = match.ID(game), rest[1:]
		}
	}
	l.Arg = strings.Join(rest, "")
	return l, true
}
