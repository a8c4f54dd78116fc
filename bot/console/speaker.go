package console

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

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

const (
	botName = "mancalabot"
	// defaultName is who speaks until somebody else is named. "You" would not fit
	// the bot's sentences, which are in the third person, but is accepted as another name for it.
	defaultName = "player"

	namePattern = `\pL(?:[.'-]?[\pL\pM\pN_])*`
	maxName     = 64
)

var (
	speakerPrefix = regexp.MustCompile(`^@?(` + namePattern + `) *:`)
	botSuffix     = regexp.MustCompile(`^(/[^ @]+)@(` + namePattern + `)`)
	mention       = regexp.MustCompile(`(^|[^\pL\pN_])@(` + namePattern + `)`)
)

// person returns whoever goes by name, the same in every run. Accents tell people apart, and case does not.
func person(name string) chat.User {
	if letters := []rune(name); len(letters) > maxName {
		name = string(letters[:maxName])
	}
	if spelling.Lower(name) == "you" {
		name = defaultName
	}
	first, size := utf8.DecodeRuneInString(name)
	u := chat.User{
		ID:     chat.Console.User(spelling.Lower(name)),
		Name:   string(unicode.ToTitle(first)) + strings.ToLower(name[size:]),
		Handle: strings.ToLower(name),
	}
	if spelling.Lower(name) == botName {
		u.Kind = chat.ThisBot
	}
	return u
}

// splitMentions takes each "@bora", and the bot's name after a command, out of words.
func splitMentions(words string) (text string, people []chat.User) {
	if m := botSuffix.FindStringSubmatch(words); m != nil && spelling.Lower(m[2]) == botName {
		words = m[1] + words[len(m[0]):]
	}
	for _, m := range mention.FindAllStringSubmatch(words, -1) {
		people = append(people, person(m[2]))
	}
	return strings.Join(strings.Fields(mention.ReplaceAllString(words, "$1")), " "), people
}
