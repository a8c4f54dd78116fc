package discord

import (
	"regexp"
	"strconv"
	"strings"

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
