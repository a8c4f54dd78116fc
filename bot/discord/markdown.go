package discord

import (
	"regexp"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
)

// zeroWidthSpace is invisible, and keeps Discord from recognising what it splits.
const zeroWidthSpace = "\u200b"

var (
	inline = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "<", `\<`,
		"@everyone", "@"+zeroWidthSpace+"everyone", "@here", "@"+zeroWidthSpace+"here")
	// Quotes, headings and lists are markup only at the start of a line.
	lineMark   = regexp.MustCompile(`(?m)^( *)([>-]|#+(?:\s|$))`)
	lineNumber = regexp.MustCompile(`(?m)^( *\d+)(\.(?:\s|$))`)
	// Links, invitations and mentions all need a slash, an @ or a <.
	breakLinks = strings.NewReplacer("/", zeroWidthSpace+"/", "@", "@"+zeroWidthSpace, "<", "<"+zeroWidthSpace)
	// Code has no escapes, so a backtick is replaced by a character that looks like it.
	replaceBackticks = strings.NewReplacer("`", "\u02cb")
)

func escape(s string) string {
	return lineNumber.ReplaceAllString(lineMark.ReplaceAllString(inline.Replace(s), `$1\$2`), `$1\$2`)
}

// pings reports whether s mentions a Discord user.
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
		return "`" + replaceBackticks.Replace(s.Text) + "`"
	case chat.Block:
		return "```\n" + replaceBackticks.Replace(s.Text) + "\n```"
	case chat.Verbatim, chat.Mention:
		return escape(breakLinks.Replace(s.Text))
	default:
		return escape(s.Text)
	}
}
