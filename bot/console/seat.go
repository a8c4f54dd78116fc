package console

import (
	"strings"

	"mancalabot/bot/chat"
)

// The console's own commands, which never reach the bot.
const (
	toPrivate = "/private"
	toGroup   = "/group"
)

// room is the console's one group. Stored games are found by it.
var room = chat.Place{Chat: chat.Console.Chat("room")}

// seat is who is speaking, and where.
type seat struct {
	chat.User
	private bool
}

// take reads a line's "aylin:" and its "/private" or "/group", and returns the
// seat that they make of s, and the rest.
func (s seat) take(line string) (next seat, words string) {
	s.User, words = splitSpeaker(line, s.User)
	first, rest, _ := strings.Cut(words, " ")
	if first = fold(first); first == toPrivate || first == toGroup {
		s.private, words = first == toPrivate, strings.TrimSpace(rest)
	}
	return s, words
}

func (s seat) place() chat.Place {
	if s.private {
		return chat.Place{Chat: s.ID.Direct()}
	}
	return room
}

// sees reports whether s can reach the buttons in a chat. From the group, one's
// own private messages are within reach too, since they are on the same screen.
func (s seat) sees(id chat.ID) bool { return id == s.ID.Direct() || id == s.place().Chat }

func (s seat) prompt() string {
	if s.private {
		return s.Handle + " (private)>"
	}
	return s.Handle + ">"
}
