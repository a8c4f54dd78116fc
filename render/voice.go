// Package render has the catalogue of every word that a player reads, under locales. It also
// composes what several features show: boards, the telling of moves, and the rules.
package render

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"mancalabot/bot/chat"
	"mancalabot/engine"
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
	cache     *compiledCache
	zone      *time.Location // nil is UTC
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
			all[code] = Voice{
				language: code, localizer: i18n.NewLocalizer(bundle, code),
				keys: map[Key]bool{}, cache: &compiledCache{known: map[string]compiled{}},
			}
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

// VoiceFor returns the voice for an IETF language tag, or the English one.
func VoiceFor(tag string) Voice { return voices()[cmp.Or(SupportedLanguage(tag), chat.Fallback)] }

// SupportedLanguage returns the catalogue's code for an IETF language tag, or "" if it lacks that language.
func SupportedLanguage(tag string) string {
	base, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(tag, "_", "-")), "-")
	return voices()[base].language
}

// Voices returns every voice, in the order of their codes.
func Voices() []Voice {
	return slices.SortedFunc(maps.Values(voices()), func(a, b Voice) int { return cmp.Compare(a.language, b.language) })
}

// Language returns the voice's two-letter code.
func (v Voice) Language() string { return v.language }

// InEveryLanguage calls say for each language, and returns the results by language code.
func InEveryLanguage(say func(Voice) string) chat.Localized {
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

// Quotation is [Quoted] for a text that is to be read whole.
func Quotation(name, text string) Arg { return With(name, verbatimUpTo(text, len(text))) }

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
func (v Voice) Say(key Key, args ...Arg) chat.Text { return v.compile(key, args).fill(args) }

// Label is [Voice.Say] for places that take no formatting, such as buttons.
func (v Voice) Label(key Key, args ...Arg) string { return v.Say(key, args...).String() }

// firstKnown returns the first of keys that the catalogue has, or else the last. It
// lets one game word a message its own way.
func firstKnown(keys ...Key) Key {
	// English stands in for a message that a translation lacks.
	english := voices()[chat.Fallback].keys
	if i := slices.IndexFunc(keys, func(k Key) bool { return english[k] }); i >= 0 {
		return keys[i]
	}
	return keys[len(keys)-1]
}

// StartLink fills the placeholder Link with a link to the private chat.
func StartLink(payload string) Arg {
	return With("Link", chat.Text{{Kind: chat.StartLink, Text: payload}})
}

// keyFor returns the key of a ruleset's wording for a topic: that of a house rule
// which is on (section.game.rule.topic), of the game (section.game.topic), or of
// all games (section.topic).
func (v Voice) keyFor(section string, rs engine.Ruleset, topic string) Key {
	var keys []Key
	for _, rule := range rs.HouseRules() {
		keys = append(keys, keyOf(section, rs.Name(), rule, topic))
	}
	return firstKnown(append(keys, keyOf(section, rs.Name(), topic), keyOf(section, topic))...)
}

func keyOf(parts ...string) Key { return Key(strings.Join(parts, ".")) }
