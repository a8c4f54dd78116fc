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
