package notation

import (
	"errors"
	"fmt"
	"strings"

	"mancalabot/engine"
)

// Problem is what is wrong with a record.
type Problem uint8

// The problems.
const (
	UnknownGame   Problem = iota // it starts with no game that we know, or has a house rule that the game lacks
	OtherVariant                 // OGN for the variant Text, which is not abapa
	BadPosition                  // the starting position is malformed or impossible
	BadTag                       // Text starts as an OGN tag, and is none
	Unmatched                    // the bracket Text has no partner
	NotAMove                     // Text is no move
	WrongSide                    // the move Text is a hole of the side that is not to move
	Illegal                      // the rules refuse the move Text, for Reason
	TooLong                      // it has too many bytes or moves
	NoExtraTurn                  // a hyphen joins the move Text to one that earned no extra turn
	OtherLastHole                // the move Text does not end in the hole that it names
	NotUTF8                      // what is not UTF-8 stands in the way of the moves
)

// Error says where a record cannot be read, and why.
type Error struct {
	Problem Problem
	Line    int
	// Text is what was written there, cut short.
	Text string

	// Move counts both players' moves from 1. Numbered is the move under the record's
	// own number, as in "3... f", if it has one.
	Move     int
	Numbered string
	// Turn, Reason and Playable are set for WrongSide and Illegal. Playable is in the record's spelling.
	Turn     engine.Side
	Reason   engine.Reason
	Playable []string

	// Native is set for a record in the notation of package engine.
	Native bool
	cause  error // that package's error, which words itself
}

// Error gives the move's number and the cause, in English. The caller adds the line.
func (e *Error) Error() string {
	if e.cause != nil {
		return e.cause.Error()
	}
	move := fmt.Sprint("move ", e.Move)
	if e.Numbered != "" {
		move += " (" + e.Numbered + ")"
	}
	advice := fmt.Sprintf("%v can play %s", e.Turn, strings.Join(e.Playable, ", "))
	switch e.Problem {
	case OtherVariant:
		return fmt.Sprintf("the variant is %q; only %s can be read", e.Text, abapa)
	case BadPosition:
		return fmt.Sprintf("starting position: %q is not 14 counts and S or N, joined by -, as in %s", e.Text, dashed(oware.Start()))
	case BadTag:
		return fmt.Sprintf(`%q is not a tag; write it on one line, as in [South "Ama"]`, e.Text)
	case Unmatched:
		return fmt.Sprintf("%q has no partner; write a comment as {...} and a variation as (...)", e.Text)
	case NotAMove:
		return fmt.Sprintf("%s: %q is not a move; Oware's are A to F and a to f, or as in d1e2, and Kalah's numbers 1 to 6, or 8 to 13 for north", move, e.Text)
	case WrongSide:
		return fmt.Sprintf("%s: %s is %v's hole, so a move may be missing; %s", move, e.Text, e.Turn.Other(), advice)
	case Illegal:
		return fmt.Sprintf("%s: cannot play %s: %v; %s", move, e.Text, e.Reason, advice)
	case NoExtraTurn:
		return fmt.Sprintf("%s: a hyphen marks %s as an extra turn, and the move before it earns none; check that move, or write a space", move, e.Text)
	case OtherLastHole:
		return fmt.Sprintf("%s: the last seed of %s falls in another hole; check this move and those before it", move, e.Text)
	case NotUTF8:
		return "the text is not UTF-8; save the file as UTF-8"
	case TooLong:
		return fmt.Sprintf("the line is too long: a record must be under %d bytes and, in another program's spelling, %d words", MaxBytes, maxWords)
	}
	return "no game is named"
}

func (e *Error) Unwrap() error { return e.cause }

// nativeError classifies an error of [engine.ParseRecord].
func nativeError(err error, line int) *Error {
	e := &Error{Problem: UnknownGame, Line: line, Native: true, cause: err}
	switch bad, isMove := errors.AsType[*engine.MoveError](err); {
	case isMove:
		e.Problem, e.Move, e.Text = NotAMove, bad.Before.Len()+1, excerpt(bad.Word)
		if illegal, ok := errors.AsType[*engine.IllegalMove](err); ok {
			e.Problem, e.Reason = Illegal, illegal.Reason
			e.Turn, e.Playable = bad.Before.Position().Turn(), playable(bad.Before, columns)
		}
	case errors.Is(err, engine.ErrStart):
		e.Problem = BadPosition
	case errors.Is(err, engine.ErrTooLong):
		e.Problem = TooLong
	}
	return e
}

// excerpt keeps an error short, and valid as text.
func excerpt(text string) string {
	const limit = 40
	runes := []rune(text)
	if len(runes) > limit {
		return string(runes[:limit]) + "..."
	}
	return string(runes)
}

// Doubt is why a record that could be read may not mean what its writer did.
type Doubt uint8

// The doubts.
const (
	PastEnd      Doubt = iota // the game ends at Move, and Count more moves were left out
	Repetition                // it stops at Move, where a position stands for the second time
	OtherCapture              // Move takes Count seeds, and the record marks another number
	MixedCase                 // its Oware letters are of both cases, but not by side, so were read as columns
	SeedsOrMove               // its only move is Kalah's number Count, which may have been meant as the seeds
	LostLetters               // it is not UTF-8, so a player's name may be left out
)

// Warning is a doubt, and where it arises.
type Warning struct {
	Doubt             Doubt
	Line, Move, Count int
}

// String gives the warning in English. The caller adds the line.
func (w Warning) String() string {
	switch w.Doubt {
	case PastEnd:
		return fmt.Sprintf("the game ends at move %d; the record's %d more are left out", w.Move, w.Count)
	case Repetition:
		return fmt.Sprintf("the record stops at move %d, where a position stands for the second time; here the game ends at the third", w.Move)
	case SeedsOrMove:
		return fmt.Sprintf(`%[1]d was read as a move; for %[1]d seeds in each hole, write "kalah %[1]d seeds"`, w.Count)
	case LostLetters:
		return "the text is not UTF-8, so any name that could not be read is left out; save the file as UTF-8"
	case OtherCapture:
		return fmt.Sprintf("move %d takes %d, and the record marks another capture; it may follow other rules", w.Move, w.Count)
	}
	return "the letters were read as columns; for Oware's own spelling, write all south's in capitals and all north's small"
}
