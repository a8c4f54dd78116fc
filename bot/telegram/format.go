package telegram

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"mancalabot/bot/chat"
)

// Lengths are in UTF-16 units, after markup is parsed.
const (
	maxText    = 4096
	maxCaption = 1024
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

// noPreview is a value of the Bot API's LinkPreviewOptions.
const noPreview = `{"is_disabled":true}`

// formatter writes text as HTML, and buttons, for one chat.
type formatter struct {
	// bot is the bot's username.
	bot string
	// suffix follows each command. In a group it makes a tap on one reach this bot.
	suffix string
	// without are the features to leave out.
	without features
}

func (a *Adapter) formatter(in chat.ID) formatter {
	f := formatter{bot: a.me.Load().Username, without: features(a.refused.Load())}
	if _, private := in.DirectWith(); !private {
		f.suffix = "@" + f.bot
	}
	return f
}

// caption is html for a caption. If it is too long, commands lose their suffix before words are cut.
func (f formatter) caption(text chat.Text) string {
	length := 0
	for _, span := range text {
		_, shown, _ := f.markUp(span)
		length += chat.UTF16Len(shown)
	}
	if length > maxCaption {
		f.suffix = ""
	}
	return f.html(text, maxCaption)
}

// html returns text as markup that shows at most limit units.
func (f formatter) html(text chat.Text, limit int) string {
	var b strings.Builder
	for _, span := range text {
		open, shown, end := f.markUp(span)
		if shown == "" {
			continue
		}
		b.WriteString(open)
		b.WriteString(html.EscapeString(chat.Cut(shown, limit)))
		b.WriteString(end)
		if limit -= chat.UTF16Len(shown); limit <= 0 {
			break
		}
	}
	return b.String()
}

// markUp returns what a span shows, unescaped, and the tags around it.
func (f formatter) markUp(s chat.Span) (open, shown, end string) {
	text := strings.ToValidUTF8(s.Text, "\uFFFD")
	switch s.Kind {
	case chat.Bold:
		return "<b>", breakLinks(text, "@"), "</b>"
	case chat.Code:
		if command := commandShape.FindString(text); command != "" {
			text = command + f.suffix + text[len(command):]
		}
		return "<code>", text, "</code>"
	case chat.Block:
		return "<pre>", text, "</pre>"
	case chat.Verbatim:
		return "", breakLinks(text, linkMarks), ""
	case chat.Mention:
		name := breakLinks(cmp.Or(text, s.Handle), linkMarks)
		switch {
		case s.User.Platform() == chat.Telegram:
			return `<a href="tg://user?id=` + html.EscapeString(s.User.Local()) + `">`, name, "</a>"
		case s.User == "" && handleShape.MatchString(s.Handle):
			return "", "@" + s.Handle, ""
		}
		return "", name, ""
	case chat.Time:
		if f.without.has(localTimes) {
			break
		}
		// Each reader sees the weekday, date and time in their own zone.
		return `<tg-time unix="` + decimal(s.At.Unix()) + `" format="wDt">`, text, "</tg-time>"
	case chat.StartLink, chat.Link:
		if s.Kind == chat.StartLink {
			text = f.startLink(text)
		}
		// The address is spelled out, so that it can be copied to a friend.
		return `<a href="` + html.EscapeString(text) + `">`, text, "</a>"
	case chat.Slash:
		if command := commandShape.FindString(text); command != "" {
			return "", command + f.suffix + breakLinks(text[len(command):], "@"), ""
		}
	}
	return "", breakLinks(text, "@"), ""
}

func (f formatter) startLink(payload string) string {
	return "https://t.me/" + f.bot + "?start=" + url.QueryEscape(payload)
}

// breakLinks puts a word joiner after each of the marks that no space follows.
// Escaping is not enough: Telegram finds links in the text that results.
func breakLinks(text, marks string) string {
	if !strings.ContainsAny(text, marks) {
		return text
	}
	var b strings.Builder
	afterMark := false
	for _, r := range text {
		if afterMark && !unicode.IsSpace(r) {
			b.WriteRune(wordJoiner)
		}
		b.WriteRune(r)
		afterMark = strings.ContainsRune(marks, r)
	}
	if afterMark {
		b.WriteRune(wordJoiner)
	}
	return b.String()
}
