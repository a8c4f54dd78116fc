package discord

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"mancalabot/bot/chat"
)

// gap is invisible, and keeps Discord from recognising what it splits.
const gap = "\u200b"

var (
	inline = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "<", `\<`,
		"@everyone", "@"+gap+"everyone", "@here", "@"+gap+"here")
	// Quotes, headings and lists are markup only at the start of a line.
	lineMark   = regexp.MustCompile(`(?m)^( *)([>-]|#+(?:\s|$))`)
	lineNumber = regexp.MustCompile(`(?m)^( *\d+)(\.(?:\s|$))`)
	// Links, invitations and mentions all need a slash, an @ or a <.
	defuse = strings.NewReplacer("/", gap+"/", "@", "@"+gap, "<", "<"+gap)
	// Code knows no escapes, so a backtick gives way to its lookalike.
	untick = strings.NewReplacer("`", "\u02cb")
)

func escape(s string) string {
	return lineNumber.ReplaceAllString(lineMark.ReplaceAllString(inline.Replace(s), `$1\$2`), `$1\$2`)
}

// pings reports whether s calls somebody whom Discord knows.
func pings(s chat.Span) bool { return s.Kind == chat.Mention && s.User.Platform() == chat.Discord }

func markdown(s chat.Span) string {
	switch {
	case pings(s):
		return "<@" + s.User.Local() + ">"
	case s.Kind == chat.Time:
		return "<t:" + strconv.FormatInt(s.At.Unix(), 10) + ":f>"
	case s.Text == "":
		return ""
	}
	switch s.Kind {
	case chat.Bold:
		return "**" + escape(s.Text) + "**"
	case chat.Code:
		return "`" + untick.Replace(s.Text) + "`"
	case chat.Block:
		return "```\n" + untick.Replace(s.Text) + "\n```"
	case chat.Verbatim, chat.Mention:
		return escape(defuse.Replace(s.Text))
	default:
		return escape(s.Text)
	}
}

// fit writes t as markdown, and lists whom it mentions. If escaping makes it too
// long, the longest span is cut, so that markup stays closed and mentions survive.
func fit(t chat.Text) (content string, mentioned []string) {
	t = slices.Clone(t)
	for {
		var b strings.Builder
		longest, most := 0, 0
		mentioned = nil
		for i, s := range t {
			written := markdown(s)
			b.WriteString(written)
			switch n := units(s.Text); {
			case !pings(s) && s.Kind != chat.Time && n > most:
				longest, most = i, n
			case pings(s) && !slices.Contains(mentioned, s.User.Local()):
				mentioned = append(mentioned, s.User.Local())
			}
		}
		over := units(b.String()) - maxContent
		switch {
		case over <= 0:
			return b.String(), mentioned
		case most > 1:
			// Escaping at most triples a character, so this does not overshoot.
			t[longest].Text = clip(t[longest].Text, max(1, most-1-over/3))
		default:
			t = t[:len(t)-1]
		}
	}
}

// units measures s in UTF-16 units, which no count of Discord's exceeds.
func units(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// clip cuts s to at most limit units, marking the cut.
func clip(s string, limit int) string {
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
