package telegram

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

// Lengths are in UTF-16 units, after markup is parsed.
const (
	maxText    = 4096
	maxCaption = 1024
	maxRow     = 8
)

const (
	// wordJoiner is invisible, and ends whatever Telegram had begun to recognise.
	wordJoiner = '\u2060'
	// linkMarks start or join mentions, commands, tags and addresses.
	linkMarks = "@/#$.:"
)

var (
	handleShape  = regexp.MustCompile(`^\w+$`)
	commandShape = regexp.MustCompile(`^/\w+`)
)

// toHTML returns text as markup that shows at most limit units. Commands get
// the suffix, which in a group is what makes a tap on one reach this bot.
func toHTML(text chat.Text, suffix string, limit int) string {
	var b strings.Builder
	for _, span := range text {
		open, shown, end := markUp(span, suffix)
		if shown == "" {
			continue
		}
		b.WriteString(open)
		b.WriteString(html.EscapeString(cut(shown, limit)))
		b.WriteString(end)
		if limit -= units(shown); limit <= 0 {
			break
		}
	}
	return b.String()
}

// markUp returns what a span shows, unescaped, and the tags around it.
func markUp(s chat.Span, suffix string) (open, shown, end string) {
	text := strings.ToValidUTF8(s.Text, "\uFFFD")
	switch s.Kind {
	case chat.Bold:
		return "<b>", defuse(text, "@"), "</b>"
	case chat.Code:
		return "<code>", text, "</code>"
	case chat.Block:
		return "<pre>", text, "</pre>"
	case chat.Verbatim:
		return "", defuse(text, linkMarks), ""
	case chat.Mention:
		name := defuse(cmp.Or(text, s.Handle), linkMarks)
		switch {
		case s.User.Platform() == chat.Telegram:
			return `<a href="tg://user?id=` + html.EscapeString(s.User.Local()) + `">`, name, "</a>"
		case s.User == "" && handleShape.MatchString(s.Handle):
			return "", "@" + s.Handle, ""
		}
		return "", name, ""
	case chat.Slash:
		if command := commandShape.FindString(text); command != "" {
			return "", command + suffix + defuse(text[len(command):], "@"), ""
		}
	}
	return "", defuse(text, "@"), ""
}

// defuse puts a word joiner after each of the marks that no space follows.
// Escaping is not enough: Telegram finds links in the text that results.
func defuse(text, marks string) string {
	if !strings.ContainsAny(text, marks) {
		return text
	}
	var b strings.Builder
	armed := false
	for _, r := range text {
		if armed && !unicode.IsSpace(r) {
			b.WriteRune(wordJoiner)
		}
		b.WriteRune(r)
		armed = strings.ContainsRune(marks, r)
	}
	if armed {
		b.WriteRune(wordJoiner)
	}
	return b.String()
}

func units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// cut shortens s to limit units, of which the last is then an ellipsis.
func cut(s string, limit int) string {
	if units(s) <= limit {
		return s
	}
	for i, r := range s {
		if limit -= utf16.RuneLen(r); limit < 1 {
			return s[:i] + "…"
		}
	}
	return s
}

// keyboard returns the reply_markup for rows. No rows remove the buttons.
func keyboard(rows [][]chat.Button) string {
	// Telegram refuses null, so the slice is never nil.
	markup := tgbotapi.InlineKeyboardMarkup{InlineKeyboard: [][]tgbotapi.InlineKeyboardButton{}}
	for _, row := range chat.SplitRows(rows, maxRow) {
		keys := make([]tgbotapi.InlineKeyboardButton, len(row))
		for i, b := range row {
			keys[i] = tgbotapi.NewInlineKeyboardButtonData(b.Label, b.Data)
		}
		markup.InlineKeyboard = append(markup.InlineKeyboard, keys)
	}
	return encode(markup)
}
