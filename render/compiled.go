package render

import (
	"regexp"
	"strconv"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"mancalabot/bot/chat"
)

// compiled is a message with its plural form chosen and its markup read. Only
// the arguments are missing, so that nothing in them is ever read as markup.
type compiled []piece

// piece is words, an argument, or code that is made of both.
type piece struct {
	kind  chat.SpanKind
	words string
	code  compiled
	arg   int // its index, where there is neither words nor code
}

// compiledCache keeps the messages compiled so far: a board takes some twenty messages,
// and a template is slow.
type compiledCache struct {
	mu    sync.RWMutex
	known map[string]compiled
}

// maxCached is well above the messages times the counts that play brings up.
const maxCached = 10_000

func (v Voice) compile(key Key, args []Arg) compiled {
	id := append(make([]byte, 0, 128), key...)
	for _, arg := range args {
		id = append(append(id, ' '), arg.name...)
		if arg.counted {
			id = strconv.AppendInt(append(id, '='), int64(arg.count), 10)
		}
	}
	v.cache.mu.RLock()
	c, ok := v.cache.known[string(id)]
	v.cache.mu.RUnlock()
	if ok {
		return c
	}

	c = parse(v.localize(key, args), chat.Plain)
	v.cache.mu.Lock()
	defer v.cache.mu.Unlock()
	if len(v.cache.known) == maxCached {
		clear(v.cache.known)
	}
	v.cache.known[string(id)] = c
	return c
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
		// An error that comes with text only says that English stood in.
		must(s, err)
	}
	return s
}

// markup finds what a message may hold besides words: an argument, *bold*,
// `code`, and a /command at the start of a word.
var markup = regexp.MustCompile("[\uE000-\uE0FF]|\\*[^*\n]+\\*|`[^`\n]+`|\\B/[a-z]+")

func parse(s string, kind chat.SpanKind) compiled {
	var c compiled
	for s != "" {
		at := markup.FindStringIndex(s)
		if at == nil {
			return append(c, piece{kind: kind, words: s})
		}
		if at[0] > 0 {
			c = append(c, piece{kind: kind, words: s[:at[0]]})
		}
		switch found := s[at[0]:at[1]]; found[0] {
		case '*':
			c = append(c, parse(found[1:len(found)-1], chat.Bold)...)
		case '`':
			c = append(c, piece{kind: chat.Code, code: parse(found[1:len(found)-1], chat.Plain)})
		case '/':
			c = append(c, piece{kind: chat.Slash, words: found})
		default:
			c = append(c, piece{kind: kind, arg: int([]rune(found)[0] - firstSlot)})
		}
		s = s[at[1]:]
	}
	return c
}

func (c compiled) fill(args []Arg) chat.Text {
	size := len(c)
	for _, arg := range args {
		size += max(0, len(arg.text)-1)
	}
	text := make(chat.Text, 0, size)
	for _, piece := range c {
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
