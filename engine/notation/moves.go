package notation

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mancalabot/engine"
)

// agreed is the move that ends a game by agreement, in every spelling.
const agreed = "="

// maxWords bounds the moves, numbers and marks of a list. No game of Oware or Kalah can have half as many moves.
const maxWords = 20_000

// written is one move of a list.
type written struct {
	name    string
	line    int
	number  string // the record's own, as in "3." or "3...", if it has any
	capture string // the digits after a +
	last    string // the hole of the last seed, if the record names it
	joined  bool   // a hyphen marks it as an extra turn
}

// A moveList collects moves from text, a line at a time, passing over numbers, comments and variations.
type moveList struct {
	spelling *spelling
	moves    []written
	number   string
	result   string
	words    int
	// skim has it read only as far as the first move, and from there keep track of the brackets.
	skim    bool
	joined  bool  // a hyphen awaits its move
	comment int   // the line of an open {, or 0
	open    []int // the line of each open (
	err     *Error
}

var (
	moveNumber  = regexp.MustCompile(`^(\d{1,5}) ?(\.+|…)`)
	captureMark = regexp.MustCompile(`^\+(\d{1,2})`)
	resultMark  = regexp.MustCompile(`^(\d+[-–]\d+|1/2-1/2|½-½|\*)`)
	annotation  = regexp.MustCompile(`^\$\d{1,9}`)
	squares     = regexp.MustCompile(`^(?i)([a-f][12])([a-f][12])\b`)
)

// find matches a pattern that can only begin with one of the bytes in first, and spares most words the cost of trying.
func find(pattern *regexp.Regexp, first, text string) []string {
	if strings.IndexByte(first, text[0]) < 0 {
		return nil
	}
	return pattern.FindStringSubmatch(text)
}

const digits = "0123456789"

// firstWord returns the run of letters or of digits that text starts with, or else its first character.
func firstWord(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsLetter(first):
		size = len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
	case '0' <= first && first <= '9':
		size = len(text) - len(strings.TrimLeft(text, digits))
	}
	return text[:size]
}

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
	case len(l.open) == 0 && l.err == nil && (!l.skim || len(l.moves) == 0):
		return l.mainLine(text, line)
	}
	return 1
}

// mainLine is next, outside all brackets.
func (l *moveList) mainLine(text string, line int) int {
	if rest := strings.TrimLeft(text, " ,!?.…"); len(rest) < len(text) {
		return len(text) - len(rest)
	}
	if l.words++; l.words > maxWords {
		l.fail(&Error{Problem: TooLong, Line: line})
		return len(text)
	}
	if found := find(annotation, "$", text); found != nil {
		return len(found[0])
	}
	if found := find(moveNumber, digits, text); found != nil {
		if l.number = found[1] + "."; found[2] != "." {
			l.number += ".."
		}
		return len(found[0])
	}
	if l.spelling == kalahNumbers || l.spelling == kalahCircuit {
		return l.nextInKalah(text, line)
	}
	return l.nextInOware(text, line)
}

func (l *moveList) nextInKalah(text string, line int) int {
	found := firstWord(text)
	switch {
	case (found == "-" || found == "–") && len(l.moves) > 0:
		l.joined = true
	case kalahNumbers.has(found) || found == agreed:
		l.addMove(written{name: found, line: line})
	case kalahCircuit.has(found):
		l.spelling = kalahCircuit
		l.addMove(written{name: found, line: line})
	default:
		l.failAt(found, line)
	}
	return len(found)
}

func (l *moveList) nextInOware(text string, line int) int {
	if found := find(resultMark, digits+"½*", text); found != nil {
		l.result = found[0]
		return len(found[0])
	}
	if found := find(captureMark, "+", text); found != nil && len(l.moves) > 0 {
		l.moves[len(l.moves)-1].capture = found[1]
		return len(found[0])
	}
	// The first move settles the spelling.
	if l.result == "" && (len(l.moves) == 0 || l.spelling == owareSquares) && strings.IndexAny(text[:min(len(text), 2)], "12") == 1 {
		if found := squares.FindStringSubmatch(text); found != nil {
			l.spelling = owareSquares
			l.addMove(written{name: strings.ToLower(found[1]), last: strings.ToLower(found[2]), line: line})
			return len(found[0])
		}
	}
	run := firstWord(text)
	if l.words += len(run) - 1; l.words > maxWords {
		l.fail(&Error{Problem: TooLong, Line: line})
		return len(run)
	}
	letters := strings.Split(run, "")
	if l.result != "" || slices.ContainsFunc(letters, func(name string) bool { return name != agreed && !l.spelling.has(name) }) {
		l.failAt(run, line)
		return len(run)
	}
	for _, name := range letters {
		l.addMove(written{name: name, line: line})
	}
	return len(run)
}

func (l *moveList) addMove(w written) {
	w.number, w.joined, l.joined = l.number, l.joined, false
	l.moves = append(l.moves, w)
	if l.number != "" {
		l.number = strings.TrimRight(l.number, ".") + "..."
	}
}

// failAt records that a word is no move.
func (l *moveList) failAt(word string, line int) {
	l.fail(&Error{Problem: NotAMove, Line: line, Move: len(l.moves) + 1, Text: excerpt(word)})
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
	var mover engine.Side
	for i, w := range l.moves {
		before := g.Position()
		if before.Phase() == engine.Over {
			return Record{Game: g, Warnings: append(warnings, Warning{PastEnd, w.line, i, len(l.moves) - i})}, nil
		}
		if w.joined && before.Turn() != mover {
			return Record{}, &Error{Problem: NoExtraTurn, Line: w.line, Move: i + 1, Text: w.name}
		}
		mover = before.Turn()
		var err *Error
		if g, err = l.playOne(g, w); err != nil {
			return Record{}, err
		}
		// Programs differ on whether the last move's mark counts the rows that are then taken.
		taken := g.Position().Won(mover) - before.Won(mover)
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
		if err == nil && w.last != "" && w.last != lastSown(g, m) {
			return g, &Error{Problem: OtherLastHole, Line: w.line, Move: e.Move, Text: w.name + w.last}
		}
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

// lastSown names the square in which a legal move's last seed falls.
func lastSown(g engine.Game, m engine.Move) (square string) {
	var trace engine.Trace
	g.Ruleset().Play(g.Position(), m, &trace)
	for _, step := range trace.Steps {
		if step.Kind == engine.Drop {
			square = owareSquares.name(step.Hole.Side, engine.Move(step.Hole.Column))
		}
	}
	return square
}
