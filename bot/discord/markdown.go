package discord

import (
	"fmt"
	"regexp"
	"slices"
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

// mergeRuns returns a copy of t in which neighbours of one style are joined,
// since Discord shows the marks between two runs that touch.
func mergeRuns(t chat.Text) chat.Text {
	merged := make(chat.Text, 0, len(t))
	for _, s := range t {
		last := len(merged) - 1
		switch styled := s.Kind == chat.Plain || s.Kind == chat.Bold || s.Kind == chat.Code; {
		case s.Text == "" && !pings(s) && s.Kind != chat.Time:
		case styled && last >= 0 && merged[last].Kind == s.Kind:
			merged[last].Text += s.Text
		default:
			merged = append(merged, s)
		}
	}
	return merged
}

func markdown(s chat.Span, commands commandIDs) string {
	switch {
	case pings(s):
		return "<@" + s.User.Local() + ">"
	case s.Kind == chat.Time:
		// A relative time alone would not follow "by" or "until".
		return fmt.Sprintf("<t:%d:f> (<t:%[1]d:R>)", s.At.Unix())
	case s.Kind == chat.Slash && commands[s.Text] != "":
		return "<" + s.Text + ":" + commands[s.Text] + ">"
	}
	switch s.Kind {
	case chat.Link:
		return "<" + s.Text + ">" // the brackets keep a preview away
	case chat.ChatLink:
		return "<#" + chat.ID(s.Text).Local() + ">"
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

// fitContent writes t as markdown, and lists whom it mentions. If escaping makes it too
// long, commands cease to be clickable. Then the longest span is cut, so that
// markup stays closed and mentions survive.
func fitContent(t chat.Text, commands commandIDs) (content string, mentioned []string) {
	t = mergeRuns(t)
	for {
		var b strings.Builder
		longest, most := 0, 0
		mentioned = nil
		for i, s := range t {
			written := markdown(s, commands)
			b.WriteString(written)
			switch n := chat.UTF16Len(s.Text); {
			case !pings(s) && s.Kind != chat.Time && s.Kind != chat.ChatLink && n > most:
				longest, most = i, n
			case pings(s) && !slices.Contains(mentioned, s.User.Local()):
				mentioned = append(mentioned, s.User.Local())
			}
		}
		over := chat.UTF16Len(b.String()) - maxContent
		switch {
		case over <= 0:
			return b.String(), mentioned
		case commands != nil:
			commands = nil
		case most > 1:
			// Escaping at most triples a character, so this does not overshoot.
			t[longest].Text = chat.Cut(t[longest].Text, max(1, most-1-over/3))
		default:
			t = t[:len(t)-1]
		}
	}
}
