// Package render holds every word that a player reads: boards, the story of a
// move, the rules, and the bot's replies. The wording is data, under locales.
package render

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"mancalabot/bot/chat"
)

//go:embed locales
var locales embed.FS

// Key names a message in the catalogue.
type Key string

// Voice words things in one language.
type Voice struct {
	language  string
	localizer *i18n.Localizer
	keys      map[Key]bool
}

// voices reads the catalogue: a folder for each language, and any number of
// files in each. They are embedded, so a fault in one is a fault of the build.
var voices = sync.OnceValue(func() map[string]Voice {
	bundle := i18n.NewBundle(language.Make(chat.Fallback))
	formats := map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal}
	all := map[string]Voice{}
	for _, name := range must(fs.Glob(locales, "locales/*/*.toml")) {
		code := path.Base(path.Dir(name))
		file := must(i18n.ParseMessageFileBytes(must(locales.ReadFile(name)), code+".toml", formats))
		if err := bundle.AddMessages(file.Tag, file.Messages...); err != nil {
			panic(err)
		}
		if _, ok := all[code]; !ok {
			all[code] = Voice{code, i18n.NewLocalizer(bundle, code), map[Key]bool{}}
		}
		for _, m := range file.Messages {
			all[code].keys[Key(m.ID)] = true
		}
	}
	return all
})

func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Errorf("message catalogue: %w", err))
	}
	return v
}

// In returns the voice for an IETF language tag, or the English one.
func In(tag string) Voice {
	base, _ := language.Make(tag).Base()
	if v, ok := voices()[base.String()]; ok {
		return v
	}
	return voices()[chat.Fallback]
}

// Language returns the voice's two-letter code.
func (v Voice) Language() string { return v.language }

// Everywhere returns a message in every language.
func Everywhere(say func(Voice) string) chat.Localized {
	all := chat.Localized{}
	for code, v := range voices() {
		all[code] = say(v)
	}
	return all
}

// Arg fills the placeholder of its name in a message.
type Arg struct {
	name  string
	text  chat.Text
	count *int
}

// With fills a placeholder with formatted text.
func With(name string, text chat.Text) Arg { return Arg{name: name, text: text} }

// Word fills a placeholder with words of our own. Users' text goes through [Quoted].
func Word(name, word string) Arg { return With(name, plain(word)) }

// Quoted fills a placeholder with a user's text, cut to a length that suits a phone.
func Quoted(name, text string) Arg { return With(name, verbatim(text)) }

// Number fills a placeholder with n.
func Number(name string, n int) Arg { return Word(name, strconv.Itoa(n)) }

// Count fills the placeholder Count with n, which also picks the plural form.
func Count(n int) Arg {
	arg := Number("Count", n)
	arg.count = &n
	return arg
}

// Arguments pass through a template as private-use runes and are put in
// afterwards, so that nothing in them is ever read as markup.
const firstSlot = '\uE000'

// markup finds what a message may hold besides words: an argument, *bold*,
// `code`, and a /command at the start of a word.
var markup = regexp.MustCompile("[\uE000-\uE0FF]|\\*[^*\n]+\\*|`[^`\n]+`|\\B/[a-z]+")

// Say returns the message key with its placeholders filled. It panics if there
// is no such message, which a test of the catalogue rules out.
func (v Voice) Say(key Key, args ...Arg) chat.Text {
	config := i18n.LocalizeConfig{MessageID: string(key)}
	slots := make(map[string]string, len(args))
	for i, arg := range args {
		slots[arg.name] = string(firstSlot + rune(i))
		if arg.count != nil {
			config.PluralCount = *arg.count
		}
	}
	config.TemplateData = slots
	s, err := v.localizer.Localize(&config)
	if s == "" {
		must(s, err)
	}
	return spans(s, chat.Plain, args)
}

// Label is [Voice.Say] for places that take no formatting, such as buttons.
func (v Voice) Label(key Key, args ...Arg) string { return v.Say(key, args...).String() }

// first returns the first of keys that the catalogue has, or else the last. It
// lets one game word a message its own way.
func (v Voice) first(keys ...Key) Key {
	if i := slices.IndexFunc(keys, func(k Key) bool { return v.keys[k] }); i >= 0 {
		return keys[i]
	}
	return keys[len(keys)-1]
}

func spans(s string, kind chat.SpanKind, args []Arg) chat.Text {
	var text chat.Text
	for s != "" {
		at := markup.FindStringIndex(s)
		if at == nil {
			return append(text, chat.Span{Kind: kind, Text: s})
		}
		if at[0] > 0 {
			text = append(text, chat.Span{Kind: kind, Text: s[:at[0]]})
		}
		switch found := s[at[0]:at[1]]; found[0] {
		case '*':
			text = append(text, spans(found[1:len(found)-1], chat.Bold, args)...)
		case '`':
			code := spans(found[1:len(found)-1], chat.Plain, args).String()
			text = append(text, chat.Span{Kind: chat.Code, Text: code})
		case '/':
			text = append(text, chat.Span{Kind: chat.Slash, Text: found})
		default:
			for _, span := range args[[]rune(found)[0]-firstSlot].text {
				if span.Kind == chat.Plain {
					span.Kind = kind
				}
				text = append(text, span)
			}
		}
		s = s[at[1]:]
	}
	return text
}
