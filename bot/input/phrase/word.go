package phrase

import (
	"regexp"
	"slices"
	"strings"

	"mancalabot/bot/input/typed"
)

// minSlip is the shortest word that may be mistyped: shorter ones are a slip from too many others.
const minSlip = 5

// longWord is the length at which a slip is likelier than a short stem with a long ending.
const longWord = 7

// word is one word of a sentence, with the forms and classes of the lexicon that it has.
type word struct {
	// typed is as it was written, and text is folded, without apostrophes.
	typed, text string
	clause      int
	forms       []form
	classes     []class
	// kind is set if it is part of a term. The term's first word has its value.
	kind  kind
	value string
	// doubtful marks a hole that may be only a word: "a".
	doubtful bool
	// slipped is set if the lexicon lacks it as spelt. Its forms, if any, are one slip away.
	slipped bool
}

func (w word) is(c class) bool { return slices.Contains(w.classes, c) }

func (w word) isAny(forms []form) bool {
	return slices.ContainsFunc(w.forms, func(f form) bool { return slices.Contains(forms, f) })
}

func (w word) unknown() bool { return len(w.forms) == 0 && len(w.classes) == 0 }

func (w *word) become(k kind, value string) {
	w.kind, w.value, w.forms = k, value, append(w.forms, form("$"+k))
}

// lookUp finds a word's forms: as it is spelt or, failing that, drawn out or with one slip.
func (l *lexicon) lookUp(w *word) {
	for _, text := range []string{w.text, squeezed(w.text, 2), squeezed(w.text, 1)} {
		var negative bool
		if w.forms, negative = l.formsOf(text); negative {
			w.classes = []class{negationAfter}
		}
		if !w.unknown() {
			break
		}
	}
	if w.unknown() {
		w.forms, w.slipped = l.slips(w.text), true
	} else if len(w.text) >= longWord && !slices.Contains(w.forms, form(w.text)) && len(w.classes) == 0 {
		// It may have a short stem by chance: "surender" starts like Turkish "süre".
		w.forms = append(w.forms, slices.DeleteFunc(l.slips(w.text), func(f form) bool { return len(f) <= longWord || !shortStems(w.forms) })...)
	}
	for _, f := range w.forms {
		w.classes = append(w.classes, l.classes[f]...)
	}
}

// formsOf returns the forms that text has. If its ending negates each stem that it has, negative is set.
func (l *lexicon) formsOf(text string) (forms []form, negative bool) {
	if _, ok := l.classes[form(text)]; ok {
		forms = append(forms, form(text))
	}
	exact := len(forms)
	for n := 1; n <= len(text); n++ {
		stem := form(text[:n] + "*")
		if _, ok := l.classes[stem]; !ok {
			continue
		}
		if slices.ContainsFunc(l.negativeEndings, func(e *regexp.Regexp) bool { return e.MatchString(text[n:]) }) {
			negative = true
		} else {
			forms = append(forms, stem)
		}
	}
	return forms, negative && len(forms) == exact
}

// slips returns the forms that text misses by one letter, though not by the first.
func (l *lexicon) slips(text string) (forms []form) {
	if len(text) < minSlip-1 {
		return nil
	}
	for _, f := range l.sorted {
		letters, stem := strings.CutSuffix(string(f), "*")
		if letters[0] != text[0] || slices.Contains(l.classes[f], elsewhere) {
			continue
		}
		near := func(n int) bool { return n <= len(text) && typed.Resembles(text[:n], letters) }
		switch n := len(letters); {
		case n < minSlip && !sameLetters(text, letters):
		case near(len(text)) && (len(text) >= minSlip || n > len(text) || sameLetters(text, letters)),
			stem && n > minSlip && (near(n-1) || near(n) || near(n+1)):
			forms = append(forms, f)
		}
	}
	return forms
}

func shortStems(forms []form) bool {
	return !slices.ContainsFunc(forms, func(f form) bool { return len(f) > minSlip })
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// squeezed shortens each run of one letter to most: "hiii".
func squeezed(text string, most int) string {
	var kept []rune
	run := 0
	for _, r := range text {
		if run++; len(kept) == 0 || kept[len(kept)-1] != r {
			run = 1
		}
		if run <= most {
			kept = append(kept, r)
		}
	}
	return string(kept)
}
