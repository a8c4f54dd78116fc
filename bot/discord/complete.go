package discord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/unicode/norm"

	"mancalabot/bot/chat"
)

const maxChoices = 25

// choice is a value offered for an option.
type choice struct {
	Name         string            `json:"name"`
	Translations map[string]string `json:"name_localizations,omitempty"`
	// Value has the option's type: a string, or for a game's number an integer.
	Value any `json:"value"`
}

func newChoice(o chat.Option, s chat.Suggestion, lang string) choice {
	c := choice{Name: chat.Cut(cmp.Or(s.Label[lang], s.Label[chat.Fallback], s.Value), maxDescription), Value: s.Value}
	if o.Kind == chat.GameNumber {
		c.Value = json.Number(s.Value)
	}
	return c
}

// complete answers somebody who is typing into an option, with the suggestions that resemble it.
func (b *inbox) complete(r *reply) error {
	ev := r.in.event(r.self, r.command)
	var option chat.Option
	for _, o := range r.command.Options {
		if o.Name == ev.Focus {
			option = o
		}
	}
	suggestions := option.Suggestions
	if option.Varies {
		answer, err := b.handle(ev, answerWithin)
		b.logFailure(err)
		suggestions = answer.Suggestions
	}
	choices, typed := []choice{}, fold(r.in.option(ev.Focus).text())
	for _, s := range suggestions {
		if c := newChoice(option, s, language(r.in.Locale)); len(choices) < maxChoices && resembles(typed, fold(c.Name+" "+s.Value)) {
			choices = append(choices, c)
		}
	}
	return r.suggest(b.ctx, choices)
}

// resembles reports whether each typed word is part of one of words or, if it
// has four letters or more, is one typo away from the start of one.
func resembles(typed, words []string) bool {
	for _, t := range typed {
		n := len([]rune(t))
		near := func(w string) bool {
			for i := range w + " " {
				if n >= 4 && edlib.OSADamerauLevenshteinDistance(t, w[:i]) <= 1 {
					return true
				}
			}
			return strings.Contains(w, t)
		}
		if !slices.ContainsFunc(words, near) {
			return false
		}
	}
	return true
}

// fold returns the words of s without case, accents or punctuation.
func fold(s string) []string {
	return strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case r == 'ı':
			return 'i'
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(s)))
}
