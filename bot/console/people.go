package console

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
)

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

func fold(s string) string { return spelling.Lower(s) }

// person returns whoever goes by name, the same in every run. Accents tell people apart, and case does not.
func person(name string) chat.User {
	if letters := []rune(name); len(letters) > maxName {
		name = string(letters[:maxName])
	}
	if fold(name) == "you" {
		name = defaultName
	}
	first, size := utf8.DecodeRuneInString(name)
	u := chat.User{
		ID:     chat.Console.User(fold(name)),
		Name:   string(unicode.ToTitle(first)) + strings.ToLower(name[size:]),
		Handle: strings.ToLower(name),
	}
	if fold(name) == botName {
		u.Kind = chat.ThisBot
	}
	return u
}

// splitSpeaker takes "aylin:" off a line. Without it, the line is the current speaker's.
func splitSpeaker(line string, current chat.User) (from chat.User, words string) {
	line = strings.TrimSpace(line)
	m := speakerPrefix.FindStringSubmatch(line)
	if m == nil {
		return current, line
	}
	// Nobody speaks as the bot: "mancalabot: /help" is addressed to it.
	if from = person(m[1]); from.Kind == chat.ThisBot {
		from = current
	}
	return from, strings.TrimSpace(line[len(m[0]):])
}

// splitMentions takes each "@bora", and the bot's name after a command, out of words.
func splitMentions(words string) (text string, people []chat.User) {
	if m := botSuffix.FindStringSubmatch(words); m != nil && fold(m[2]) == botName {
		words = m[1] + words[len(m[0]):]
	}
	for _, m := range mention.FindAllStringSubmatch(words, -1) {
		people = append(people, person(m[2]))
	}
	return strings.Join(strings.Fields(mention.ReplaceAllString(words, "$1")), " "), people
}
