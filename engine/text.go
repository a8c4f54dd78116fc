package engine

import (
	"strconv"
	"strings"
	"unicode"
)

// normalise removes the ordinary variation from typed notation. What is left is in
// lower case, with single spaces between words and none around punctuation.
func normalise(text string) string {
	const (
		byteOrderMark = '\ufeff'
		dotAbove      = '\u0307' // left behind where İ has been lower-cased or decomposed
	)
	var out strings.Builder
	out.Grow(len(text))
	inWord, gap := false, false
	for _, c := range text {
		switch {
		case c == byteOrderMark || c == dotAbove:
		case unicode.IsSpace(c):
			gap = inWord
		case c == '+' || c == ',' || c == '/' || c == ':' || c == '*':
			out.WriteRune(c)
			inWord, gap = c == '*', false
		default:
			if gap {
				out.WriteByte(' ')
			}
			if c == 'ı' { // ToLower already takes İ to i
				c = 'i'
			}
			out.WriteRune(unicode.ToLower(c))
			inWord, gap = true, false
		}
	}
	return out.String()
}

// quote shows input in an error, cut short so that the error stays one line.
func quote(text string) string {
	const limit = 32
	runes := 0
	for i := range text {
		if runes++; runes > limit {
			return strconv.Quote(text[:i] + "...")
		}
	}
	return strconv.Quote(text)
}

// oneOf lists choices as "a, b or c". There must be at least one.
func oneOf(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// unmarshal stores the parsed text, or the zero value for none. An error leaves
// the destination as it was.
func unmarshal[T any](into *T, text []byte, parse func(string) (T, error)) error {
	var value T
	if len(text) > 0 {
		var err error
		if value, err = parse(string(text)); err != nil {
			return err
		}
	}
	*into = value
	return nil
}
