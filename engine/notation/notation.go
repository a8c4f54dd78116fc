// Package notation reads game records as people and other programs write them, and writes OGN.
//
// Besides the records of package engine, it reads these, which docs/rules.md describes:
//
//	oware F f B e                              Oware's letters, which follow the sowing
//	4-4-4-4-4-4-4-4-4-4-4-4-0-0-S moves FfBe   an Oware engine's line
//	[South "Ama"] 1. F f 2. B e                OGN, over any number of lines
//	oware d1e2 c2b1                            PlayStrategy's first and last holes
//	kalah 3 6 2, kalah 3-6 9                   Kalah's numbers
//	kalah 6 seeds a b                          house rules in words
//
// [Scan] divides a file into entries without playing them, and [Entry.Read] plays one.
package notation

import (
	"strings"
	"unicode/utf8"

	"mancalabot/engine"
)

// Record is a game that has been read.
type Record struct {
	Game engine.Game
	// Players are an OGN game's South and North, by side. One that is unknown or not UTF-8 is empty.
	Players  [2]string
	Warnings []Warning
}

// Entry is one record of a file, not yet checked.
type Entry struct {
	// Line is where it starts, from 1.
	Line int
	read func() (Record, *Error)
	// garbledAt is its first line that is not UTF-8, or 0.
	garbledAt int
}

// Read checks and plays the entry. Any error is an [*Error].
func (e Entry) Read() (Record, error) {
	record, err := e.read()
	switch {
	case err != nil && e.garbledAt > 0 && garbled(err.Text+err.Error()):
		return Record{}, &Error{Problem: NotUTF8, Line: err.Line}
	case err != nil:
		return Record{}, err
	case e.garbledAt > 0:
		record.Warnings = append(record.Warnings, Warning{Doubt: LostLetters, Line: e.garbledAt})
	}
	return record, nil
}

// garbled reports whether text has the mark that decoding leaves for bytes that are not UTF-8.
func garbled(text string) bool { return strings.ContainsRune(text, utf8.RuneError) }

// Parse reads text as a single record without tags, taking line ends for spaces. Any error is an [*Error].
func Parse(text string) (Record, error) {
	return lineEntry(tidy(text), 1).Read()
}

// tidy leaves single spaces between words, and no byte order mark.
func tidy(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\uFEFF", "")), " ")
}
