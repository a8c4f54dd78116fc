package render

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"mancalabot/bot/chat"
)

// maxQuoted is how many characters of a user's text are shown.
const maxQuoted = 24

func plain(s string) chat.Text { return chat.Text{{Text: s}} }

// verbatim returns a user's text on one short line, without the characters that
// could reorder the words around it.
func verbatim(s string) chat.Text { return verbatimUpTo(s, maxQuoted) }

func verbatimUpTo(s string, limit int) chat.Text {
	// Most names need nothing done, and every board has several.
	if len(s) <= limit && strings.TrimSpace(s) == s && s != "" && !strings.Contains(s, "  ") &&
		!strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return chat.Text{{Kind: chat.Verbatim, Text: s}}
	}
	s = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
	runes := []rune(strings.Join(strings.Fields(s), " "))
	switch {
	case len(runes) == 0:
		runes = []rune{'?'}
	case len(runes) > limit:
		runes = append(runes[:limit-1], '…')
	}
	return chat.Text{{Kind: chat.Verbatim, Text: string(runes)}}
}

// Join puts sep between the parts that are not empty.
func Join(sep string, parts ...chat.Text) chat.Text {
	size := 0
	var last chat.Text
	for _, part := range parts {
		if len(part) > 0 {
			size, last = size+len(part)+1, part
		}
	}
	if size <= len(last)+1 {
		return slices.Clip(last)
	}
	text := make(chat.Text, 0, size-1)
	for _, part := range parts {
		if len(part) == 0 {
			continue
		}
		if len(text) > 0 {
			text = append(text, chat.Span{Text: sep})
		}
		text = append(text, part...)
	}
	return text
}

// Length measures text in UTF-16 units, as the platforms do.
func Length(text chat.Text) (n int) {
	for _, span := range text {
		if span.Kind == chat.Mention {
			n++ // its @
		}
		n += chat.UTF16Len(span.Text)
	}
	return n
}

// Clip cuts text that is longer than limit, and ends it with an ellipsis.
func Clip(text chat.Text, limit int) chat.Text {
	if Length(text) <= limit {
		return text
	}
	room := limit - 1
	for i, span := range text {
		room -= Length(chat.Text{{Kind: span.Kind}}) // a mention's @
		for at, r := range span.Text {
			if room -= utf16.RuneLen(r); room < 0 {
				span.Text = span.Text[:at] + "…"
				return append(slices.Clone(text[:i]), span)
			}
		}
	}
	return text
}
