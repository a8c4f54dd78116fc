package discord

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"
	"golang.org/x/text/unicode/norm"

	"mancalabot/bot/chat"
)

const maxChoices = 25

type choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// complete returns the suggestions that resemble what is being typed.
func complete(in *interaction, options []chat.Option) []choice {
	choices := []choice{}
	for _, o := range options {
		given := in.option(o.Name)
		if !given.Focused {
			continue
		}
		typed := fold(given.text())
		for _, s := range o.Suggestions {
			label := cmp.Or(s.Label[language(in.Locale)], s.Label[chat.Fallback], s.Value)
			if len(choices) < maxChoices && resembles(typed, fold(label+" "+s.Value)) {
				choices = append(choices, choice{chat.Cut(label, maxDescription), s.Value})
			}
		}
	}
	return choices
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
