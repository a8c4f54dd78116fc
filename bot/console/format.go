package console

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"mancalabot/bot/chat"
)

const (
	bold  = "\x1b[1m"
	reset = "\x1b[0m"
)

var unstyled = strings.NewReplacer(bold, "", reset, "")

// format writes a message out, with a blank line after it. Only a styled one
// holds escape codes.
func format(m chat.Message, styled bool) string {
	var lines []string
	if len(m.Text) > 0 {
		lines = append(lines, formatText(m.Text, styled))
	}
	if m.File != nil {
		lines = append(lines, formatFile(*m.File))
	}
	for _, row := range layOut(m.Buttons) {
		lines = append(lines, formatRow(row))
	}
	return strings.Join(lines, "\n") + "\n\n"
}

// gutter runs down the side of a private message.
const gutter = "│ "

// framePrivate sets a formatted message apart if it is in a private chat.
func framePrivate(in chat.ID, message string) string {
	owner, private := in.DirectWith()
	if !private {
		return message
	}
	var b strings.Builder
	fmt.Fprintf(&b, "┌ In private, to @%s\n", oneLine(owner.Local()))
	for line := range strings.SplitSeq(strings.TrimSuffix(message, "\n\n"), "\n") {
		b.WriteString(strings.TrimRight(gutter+line, " ") + "\n")
	}
	return b.String() + "\n"
}

func formatText(text chat.Text, styled bool) string {
	var b strings.Builder
	for _, span := range text {
		s := printable(span.Text)
		switch span.Kind {
		case chat.Verbatim:
			s = oneLine(s)
		case chat.Time:
			s = span.At.Local().Format("2006-01-02 15:04 MST")
		case chat.Mention:
			s = "@" + oneLine(s)
		}
		if styled && (span.Kind == chat.Bold || span.Kind == chat.Mention) {
			s = bold + s + reset
		}
		b.WriteString(s)
	}
	return b.String()
}

func formatFile(f chat.File) string {
	return fmt.Sprintf("--- %s ---\n%s", oneLine(f.Name), strings.TrimRight(printable(string(f.Data)), "\n"))
}

func formatRow(row []numberedButton) string {
	var b strings.Builder
	for _, k := range row {
		if k.number > 0 {
			fmt.Fprintf(&b, "  %d ", k.number)
		}
		fmt.Fprintf(&b, "[%s]", oneLine(k.Label))
	}
	return strings.TrimSpace(b.String())
}

// wrap breaks at spaces the lines that a terminal would break inside a word.
func wrap(text string, width int) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		words := strings.Split(line, " ")
		column := 0
		for j, word := range words {
			n := utf8.RuneCountInString(unstyled.Replace(word))
			switch {
			case j == 0:
				column = n
			case column+1+n < width: // one column spare, for a double-width emoji
				words[j], column = " "+word, column+1+n
			default:
				words[j], column = "\n"+word, n
			}
		}
		lines[i] = strings.Join(words, "")
	}
	return strings.Join(lines, "\n")
}

// isControl reports whether a terminal would obey r instead of showing it.
func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

// printable drops every control character but the line break. Bytes that are
// not UTF-8 become U+FFFD.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && isControl(r):
			return -1
		}
		return r
	}, s)
}

func oneLine(s string) string { return strings.ReplaceAll(printable(s), "\n", " ") }
