// Package typed reads what people type: a command and its arguments, such as
// games, house rules, numbers and times, in the words of every language.
package typed

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine/match"
)

// Line is one message.
type Line struct {
	// Command is the word after a leading slash, folded. It is empty for plain words.
	Command string
	Args    Args
}

// Args is what follows a command.
type Args struct {
	// Raw is the text as it was typed.
	Raw string
	// Words are folded, and hold only letters and digits.
	Words []string
	// Game is the number given as "#12". HasGame tells "#0" from none.
	Game    match.ID
	HasGame bool
	// MoreGames are any such numbers after the first.
	MoreGames []match.ID

	// fields are the arguments, if they were given by name.
	fields []Field
}

// Field is an argument that was given by name.
type Field struct{ Name, Text string }

// Named returns arguments that read as their texts would if typed in this order, and that [Args.Cut] can tell apart.
func Named(fields []Field) Args {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = f.Text
	}
	args := parseArgs(strings.Join(texts, " "))
	args.fields = fields
	return args
}

// FromWords returns the arguments that typing these words gives.
func FromWords(words []string) Args { return parseArgs(strings.Join(words, " ")) }

// ByName reports whether the arguments were given by name.
func (a Args) ByName() bool { return len(a.fields) > 0 }

// Cut returns the argument of a name, and the others. If none was given by that name, field is empty and rest is a.
func (a Args) Cut(name string) (field, rest Args) {
	i := slices.IndexFunc(a.fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return Args{}, a
	}
	return parseArgs(a.fields[i].Text), Named(slices.Delete(slices.Clone(a.fields), i, i+1))
}

// Given reports whether there is anything at all.
func (a Args) Given() bool { return a.Raw != "" }

var (
	commandWord = regexp.MustCompile(`^/\s*([\pL\pM\pN_]+)(@\w+)?`)
	gameNumber  = regexp.MustCompile(`#\s*\d+`)
	// holeLabel is a button's label, copied: the count is not a game's number.
	holeLabel = regexp.MustCompile(`^\W*(\pL)(\s*·\s*\d+|\(\d+\))`)
)

// ParseLine splits a message into its command and arguments.
func ParseLine(text string) Line {
	var line Line
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	if found := commandWord.FindStringSubmatch(text); found != nil {
		line.Command, text = spelling.Fold(found[1]), text[len(found[0]):]
	}
	line.Args = parseArgs(text)
	return line
}

func parseArgs(text string) Args {
	args := Args{Raw: strings.TrimSpace(text)}
	text = holeLabel.ReplaceAllString(spelling.Fold(text), "$1")
	text = gameNumber.ReplaceAllStringFunc(text, func(written string) string {
		if id := number(strings.TrimSpace(written[1:])); args.HasGame {
			args.MoreGames = append(args.MoreGames, id)
		} else {
			args.Game, args.HasGame = id, true
		}
		return " "
	})
	args.Words = spelling.Words(SpellSizes(text))
	return args
}

// number returns the largest id for digits too many to hold: no game has either.
func number(digits string) match.ID {
	n, _ := strconv.ParseUint(digits, 10, 63)
	return match.ID(n)
}

// isNumber reports whether word is all digits.
func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// Clone returns arguments that share nothing with a.
func (a Args) Clone() Args {
	a.Words = slices.Clone(a.Words)
	return a
}

// Numbered takes a bare number for the game's, as in "/board 12".
func (a Args) Numbered() Args {
	if i := slices.IndexFunc(a.Words, isNumber); i >= 0 && !a.HasGame {
		a.Game, a.HasGame = number(a.Words[i]), true
		a.Words = slices.Delete(slices.Clone(a.Words), i, i+1)
	}
	return a
}

// Take removes the given words, and reports whether any was there.
func (a Args) Take(words ...string) (Args, bool) {
	before := len(a.Words)
	a.Words = slices.DeleteFunc(slices.Clone(a.Words), func(w string) bool { return slices.Contains(words, w) })
	return a, len(a.Words) < before
}
