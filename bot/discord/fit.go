package discord

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
)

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
