// Package render holds every word that a player reads: boards, the story of a
// move, the rules, and the bot's replies. The wording is data, under locales.
package render

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

// Voice produces the bot's text in one language.
type Voice struct {
	language  string
	localizer *i18n.Localizer
	keys      map[Key]bool
	patterns  *patterns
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
			all[code] = Voice{code, i18n.NewLocalizer(bundle, code), map[Key]bool{}, &patterns{known: map[string]pattern{}}}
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
func In(tag string) Voice { return voices()[cmp.Or(Spoken(tag), chat.Fallback)] }

// Spoken returns the code of the language that an IETF tag names, or "" if the catalogue lacks it.
func Spoken(tag string) string {
	base, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(tag, "_", "-")), "-")
	return voices()[base].language
}

// Voices returns every voice, in the order of their codes.
func Voices() []Voice {
	return slices.SortedFunc(maps.Values(voices()), func(a, b Voice) int { return cmp.Compare(a.language, b.language) })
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
	name    string
	text    chat.Text
	count   int
	counted bool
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
	arg.count, arg.counted = n, true
	return arg
}

// Say returns the message key with its placeholders filled. It panics if there
// is no such message, which a test of the catalogue rules out.
func (v Voice) Say(key Key, args ...Arg) chat.Text { return v.pattern(key, args).fill(args) }

// Label is [Voice.Say] for places that take no formatting, such as buttons.
func (v Voice) Label(key Key, args ...Arg) string { return v.Say(key, args...).String() }

// firstKnown returns the first of keys that the catalogue has, or else the last. It
// lets one game word a message its own way.
func (v Voice) firstKnown(keys ...Key) Key {
	// English stands in for a message that a translation lacks.
	english := voices()[chat.Fallback].keys
	if i := slices.IndexFunc(keys, func(k Key) bool { return english[k] }); i >= 0 {
		return keys[i]
	}
	return keys[len(keys)-1]
}

// pattern is a message with its plural form chosen and its markup read. Only
// the arguments are missing, so that nothing in them is ever read as markup.
type pattern []piece

// piece is words, an argument, or code that is made of both.
type piece struct {
	kind  chat.SpanKind
	words string
	code  pattern
	arg   int // its index, where there is neither words nor code
}

// patterns keeps the patterns made so far: a board takes some twenty messages,
// and a template is slow.
type patterns struct {
	mu    sync.RWMutex
	known map[string]pattern
}

// maxPatterns is well above the messages times the counts that play brings up.
const maxPatterns = 10_000

func (v Voice) pattern(key Key, args []Arg) pattern {
	id := append(make([]byte, 0, 128), key...)
	for _, arg := range args {
		id = append(append(id, ' '), arg.name...)
		if arg.counted {
			id = strconv.AppendInt(append(id, '='), int64(arg.count), 10)
		}
	}
	v.patterns.mu.RLock()
	p, ok := v.patterns.known[string(id)]
	v.patterns.mu.RUnlock()
	if ok {
		return p
	}

	p = parse(v.localize(key, args), chat.Plain)
	v.patterns.mu.Lock()
	defer v.patterns.mu.Unlock()
	if len(v.patterns.known) == maxPatterns {
		clear(v.patterns.known)
	}
	v.patterns.known[string(id)] = p
	return p
}

// Arguments pass through a template as private-use runes.
const firstSlot = '\uE000'

func (v Voice) localize(key Key, args []Arg) string {
	config := i18n.LocalizeConfig{MessageID: string(key)}
	slots := make(map[string]string, len(args))
	for i, arg := range args {
		slots[arg.name] = string(firstSlot + rune(i))
		if arg.counted {
			config.PluralCount = arg.count
		}
	}
	config.TemplateData = slots
	s, err := v.localizer.Localize(&config)
	if s == "" {
		must(s, err)
	}
	return s
}

// markup finds what a message may hold besides words: an argument, *bold*,
// `code`, and a /command at the start of a word.
var markup = regexp.MustCompile("[\uE000-\uE0FF]|\\*[^*\n]+\\*|`[^`\n]+`|\\B/[a-z]+")

func parse(s string, kind chat.SpanKind) pattern {
	var p pattern
	for s != "" {
		at := markup.FindStringIndex(s)
		if at == nil {
			return append(p, piece{kind: kind, words: s})
		}
		if at[0] > 0 {
			p = append(p, piece{kind: kind, words: s[:at[0]]})
		}
		switch found := s[at[0]:at[1]]; found[0] {
		case '*':
			p = append(p, parse(found[1:len(found)-1], chat.Bold)...)
		case '`':
			p = append(p, piece{kind: chat.Code, code: parse(found[1:len(found)-1], chat.Plain)})
		case '/':
			p = append(p, piece{kind: chat.Slash, words: found})
		default:
			p = append(p, piece{kind: kind, arg: int([]rune(found)[0] - firstSlot)})
		}
		s = s[at[1]:]
	}
	return p
}

func (p pattern) fill(args []Arg) chat.Text {
	size := len(p)
	for _, arg := range args {
		size += max(0, len(arg.text)-1)
	}
	text := make(chat.Text, 0, size)
	for _, piece := range p {
		switch {
		case piece.words != "":
			text = append(text, chat.Span{Kind: piece.kind, Text: piece.words})
		case piece.code != nil:
			text = append(text, chat.Span{Kind: piece.kind, Text: piece.code.fill(args).String()})
		default:
			for _, span := range args[piece.arg].text {
				if span.Kind == chat.Plain {
					span.Kind = piece.kind
				}
				text = append(text, span)
			}
		}
	}
	return text
}
