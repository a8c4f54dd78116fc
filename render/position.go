package render

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// What answers about a position are built from.

// SayOfGame returns a topic's wording for a house rule that is on, or else for the game, or else for all games.
func (v Voice) SayOfGame(section string, rs engine.Ruleset, topic string, args ...Arg) chat.Text {
	return v.Say(v.keyFor(section, rs, topic), args...)
}

// AllOf lists items with "and".
func (v Voice) AllOf(items ...chat.Text) chat.Text { return v.and(items) }

// AnyOf lists items with "or".
func (v Voice) AnyOf(items ...chat.Text) chat.Text { return v.or(items) }

// HoleNames names columns as the items of a list.
func (v Voice) HoleNames(columns ...int) []chat.Text { return v.letters(columns) }

// Ending tells how an ended match ended.
func (v Voice) Ending(m match.Match) chat.Text { return v.result(m, v.Names(m)) }

// Disc fills the placeholder Disc with the emoji that marks a side on a board.
func Disc(side engine.Side) Arg { return Word("Disc", disc(side)) }

// AsSentence gives a clause its capital and its full stop. A name that begins it stays as it is.
func (v Voice) AsSentence(clause chat.Text) chat.Text {
	return append(v.capitalised(clause), chat.Span{Text: "."})
}

func (v Voice) capitalised(clause chat.Text) chat.Text {
	text := slices.Clone(clause)
	if len(text) > 0 && text[0].Kind == chat.Plain {
		first := &text[0]
		_, size := utf8.DecodeRuneInString(first.Text)
		first.Text = cases.Upper(language.Make(v.language)).String(first.Text[:size]) + first.Text[size:]
	}
	return text
}
