package discord

import (
	"slices"
	"strings"
	"unicode/utf16"

	"mancalabot/bot/chat"
)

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
