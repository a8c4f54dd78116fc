package console

import (
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

// The console's own commands, which never reach the bot.
const (
	toPrivate = "/private"
	toGroup   = "/group"
)

// group is the console's one group. Stored games are found by it.
var group = chat.Place{Chat: chat.Console.Chat("room")}

// speaker is who is speaking, and where.
type speaker struct {
	chat.User
	private bool
}

// parse reads a line's "aylin:" and its "/private" or "/group", and returns the
// speaker that they select, starting from s, and the rest of the line.
func (s speaker) parse(line string) (next speaker, words string) {
	words = strings.TrimSpace(line)
	if m := speakerPrefix.FindStringSubmatch(words); m != nil {
		words = strings.TrimSpace(words[len(m[0]):])
		// Nobody speaks as the bot: "mancalabot: /help" is addressed to it.
		if named := person(m[1]); named.Kind != chat.ThisBot {
			s.User = named
		}
	}
	first, rest, _ := strings.Cut(words, " ")
	if first = spelling.Lower(first); first == toPrivate || first == toGroup {
		s.private, words = first == toPrivate, strings.TrimSpace(rest)
	}
	return s, words
}

func (s speaker) place() chat.Place {
	if s.private {
		return chat.Place{Chat: s.ID.Direct()}
	}
	return group
}

// canPressIn reports whether s can press the buttons in a chat. From the group, one can
// also press those in one's private chat, since both are on the same screen.
func (s speaker) canPressIn(id chat.ID) bool { return id == s.ID.Direct() || id == s.place().Chat }

func (s speaker) prompt() string {
	if s.private {
		return s.Handle + " (private)>"
	}
	return s.Handle + ">"
}
