package fakediscord

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// markup matches, leftmost first, what a client would not show as it stands.
// Whichever group matched is the part that remains. Bold ends only at the last
// asterisk of a run, so two bold runs that touch show some of theirs.
var markup = regexp.MustCompile(`(?sm)\\([^\pL\pN\s])` +
	"|```(?:\\w*\\n)?(.+?)\\n?```|`((?:[^`]|``)+)`|<(https://[^ >]+)>" +
	`|<t:(-?\d+)(?::[tTdDfF])?>|<t:(-?\d+):R>|</([^ :>]+:\d+)>|<#(\d+)>|<@!?(\d+)>` +
	`|\*\*((?:\\.|[^\\])+?\**)\*\*|\*((?:\\.|[^\\])+?)\*|__((?:\\.|[^\\])+?)__|\b_((?:\\.|[^\\])+?)_\b` +
	`|~~((?:\\.|[^\\])+?)~~|\|\|((?:\\.|[^\\])+?)\|\||\[([^\]]+)\]\(https?://[^)]+\)` +
	`|^(?:>|#{1,3}|-#|-) ()`)

// The groups before these are literal, and those after hold more markup.
const timeGroup, relativeGroup, commandGroup, channelGroup, mentionGroup = 5, 6, 7, 8, 9

// plain returns content as it is read in UTC, without the invisible characters.
func (s *Server) plain(content string) string {
	var b strings.Builder
	end := 0
	for _, at := range markup.FindAllStringSubmatchIndex(content, -1) {
		b.WriteString(content[end:at[0]])
		end = at[1]
		group := 1
		for at[2*group] < 0 {
			group++
		}
		switch inner := content[at[2*group]:at[2*group+1]]; {
		case group == timeGroup:
			unix, _ := strconv.ParseInt(inner, 10, 64)
			b.WriteString(time.Unix(unix, 0).UTC().Format("2006-01-02 15:04 UTC"))
		case group == relativeGroup:
			unix, _ := strconv.ParseInt(inner, 10, 64)
			b.WriteString(relative(time.Unix(unix, 0).Sub(s.time())))
		case group == commandGroup:
			name, id, _ := strings.Cut(inner, ":")
			if c := find(s.commands, name); c == nil || c.ID != id {
				name = "unknown-command"
			}
			b.WriteString("/" + name)
		case group == channelGroup && s.channels[inner] != nil && !s.channels[inner].removed:
			b.WriteString("#" + s.channels[inner].Name)
		case group == channelGroup:
			b.WriteString("#unknown")
		case group < timeGroup:
			b.WriteString(inner)
		case group > mentionGroup:
			b.WriteString(s.plain(inner))
		case s.users[inner] != nil:
			b.WriteString("@" + s.users[inner].Name)
		default:
			b.WriteString("@unknown-user")
		}
	}
	return strings.ReplaceAll(b.String()+content[end:], "\u200b", "")
}

// relative is coarser than a client, which also has minutes and days.
func relative(d time.Duration) string {
	hours := strconv.Itoa(int(d.Abs().Round(time.Hour).Hours())) + " hours"
	if d < 0 {
		return hours + " ago"
	}
	return "in " + hours
}

var mention = regexp.MustCompile(`<@!?(\d+)>|@everyone|@here`)

// pinged returns whom a new message notifies. Escapes and code do not stop a ping.
func (s *Server) pinged(content string, d messageBody, interaction bool) (names []string) {
	users, everyone, listed := true, !interaction, []string(nil)
	if a := d.AllowedMentions; a != nil {
		users, everyone, listed = slices.Contains(a.Parse, "users"), slices.Contains(a.Parse, "everyone"), a.Users
	}
	for _, m := range mention.FindAllStringSubmatch(content, -1) {
		switch u := s.users[m[1]]; {
		case m[1] == "" && everyone:
			names = append(names, "everyone")
		case u != nil && (users || slices.Contains(listed, u.ID)):
			names = append(names, u.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
