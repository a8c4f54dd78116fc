package notation

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/engine"
)

// agreed is the move that ends a game by agreement, in every spelling.
const agreed = "="

// written is one move of a list.
type written struct {
	name    string
	line    int
	number  string // the record's own, as in "3." or "3...", if it has any
	capture string // the digits after a +
}

// A moveList collects moves from text, a line at a time, passing over numbers, comments and variations.
type moveList struct {
	spelling spelling
	moves    []written
	number   string
	result   string
	comment  int   // the line of an open {, or 0
	open     []int // the line of each open (
	err      *Error
}

var (
	moveNumber  = regexp.MustCompile(`^(\d{1,5}) ?(\.+|…)`)
	captureMark = regexp.MustCompile(`^\+(\d{1,2})`)
	resultMark  = regexp.MustCompile(`^(\d+[-–]\d+|1/2-1/2|½-½|\*)`)
	passedOver  = regexp.MustCompile(`^([ ,!?.…]+|\$\d+)`)
	word        = regexp.MustCompile(`^(\pL+|\d+|.)`)
)

// add reads a tidy line. It goes on after an error, to keep track of the brackets.
func (l *moveList) add(text string, line int) {
	for text != "" {
		text = text[l.next(text, line):]
	}
}

// next reads what text starts with, and returns its length.
func (l *moveList) next(text string, line int) int {
	switch c := text[0]; {
	case l.comment > 0:
		if c == '}' {
			l.comment = 0
		}
	case c == '{':
		l.comment = line
	case c == '(':
		l.open = append(l.open, line)
	case c == ')' && len(l.open) > 0:
		l.open = l.open[:len(l.open)-1]
	case c == ')' || c == '}':
		l.fail(&Error{Problem: Unmatched, Line: line, Text: text[:1]})
	case len(l.open) == 0 && l.err == nil:
		return l.mainLine(text, line)
	}
	return 1
}

// mainLine is next, outside all brackets.
func (l *moveList) mainLine(text string, line int) int {
	if found := passedOver.FindString(text); found != "" {
		return len(found)
	}
	if found := moveNumber.FindStringSubmatch(text); found != nil {
		if l.number = found[1] + "."; found[2] != "." {
			l.number += ".."
		}
		return len(found[0])
	}
	if l.spelling == owareLetters { // among Kalah's numbers, 3-6 would be two moves
		if found := resultMark.FindString(text); found != "" {
			l.result = found
			return len(found)
		}
		if found := captureMark.FindStringSubmatch(text); found != nil && len(l.moves) > 0 {
			l.moves[len(l.moves)-1].capture = found[1]
			return len(found[0])
		}
	}
	found := word.FindString(text)
	l.addWord(found, line)
	return len(found)
}

// addWord adds a move or, in Oware, a run of them.
func (l *moveList) addWord(word string, line int) {
	known := strings.Trim(word, l.spelling[engine.South]+l.spelling[engine.North]+agreed) == ""
	if !known || l.result != "" || l.spelling == kalahNumbers && len(word) > 1 {
		l.fail(&Error{Problem: NotAMove, Line: line, Move: len(l.moves) + 1, Text: excerpt(word)})
		return
	}
	for i := range len(word) {
		l.moves = append(l.moves, written{name: word[i : i+1], line: line, number: l.number})
		if l.number != "" {
			l.number = strings.TrimRight(l.number, ".") + "..."
		}
	}
}

// fail keeps the first error.
func (l *moveList) fail(err *Error) {
	if l.err == nil {
		l.err = err
	}
}

// bySide reports whether there are two or more moves, each spelt for the side whose turn it is in Oware.
func (l *moveList) bySide(side engine.Side) bool {
	for _, w := range l.moves {
		if _, ok := l.spelling.move(side, w.name); !ok && w.name != agreed {
			return false
		}
		side = side.Other()
	}
	return len(l.moves) >= 2 && l.moves[1].name != agreed
}

// play plays the list from g, as far as the game's end.
func (l *moveList) play(g engine.Game) (Record, *Error) {
	if l.comment > 0 {
		l.fail(&Error{Problem: Unmatched, Line: l.comment, Text: "{"})
	} else if len(l.open) > 0 {
		l.fail(&Error{Problem: Unmatched, Line: l.open[0], Text: "("})
	}
	if l.err != nil {
		return Record{}, l.err
	}
	var warnings []Warning
	for i, w := range l.moves {
		before := g.Position()
		if before.Phase() == engine.Over {
			return Record{Game: g, Warnings: append(warnings, Warning{PastEnd, w.line, i, len(l.moves) - i})}, nil
		}
		var err *Error
		if g, err = l.playOne(g, w); err != nil {
			return Record{}, err
		}
		// Programs differ on whether the last move's mark counts the rows that are then taken.
		taken := g.Position().Won(before.Turn()) - before.Won(before.Turn())
		if w.capture != "" && w.capture != strconv.Itoa(taken) && g.Position().Phase() != engine.Over && warnings == nil {
			warnings = append(warnings, Warning{OtherCapture, w.line, i + 1, taken})
		}
	}
	if quiet := g.Quiet(); l.result != unfinished && slices.Contains(quiet[:len(quiet)-1], g.Position()) {
		warnings = append(warnings, Warning{Doubt: Repetition, Line: l.moves[len(l.moves)-1].line, Move: g.Len()})
	}
	return Record{Game: g, Warnings: warnings}, nil
}

func (l *moveList) playOne(g engine.Game, w written) (engine.Game, *Error) {
	turn := g.Position().Turn()
	m, own := l.spelling.move(turn, w.name)
	if w.name == agreed {
		m, own = engine.Agree, true
	}
	e := &Error{Problem: WrongSide, Line: w.line, Text: w.name, Move: g.Len() + 1, Turn: turn}
	if own {
		after, err := g.Play(m)
		if err == nil {
			return after, nil
		}
		illegal, ok := errors.AsType[*engine.IllegalMove](err)
		if !ok {
			return g, nativeError(err, w.line)
		}
		e.Problem, e.Reason = Illegal, illegal.Reason
	}
	if e.Playable = playable(g, l.spelling); w.number != "" {
		e.Numbered = w.number + " " + w.name
	}
	return g, e
}
