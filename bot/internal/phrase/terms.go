package phrase

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/internal/typed"
)

// findTerms marks the games, levels, settings and so on that the examples name.
func (l *lexicon) findTerms(s sentence) {
	for _, t := range l.terms {
		found, ok := t.find(s.words)
		for i, w := range s.words {
			ok = ok && (!found.has(i) || w.kind == "")
		}
		for i := range s.words {
			if ok && found.has(i) {
				s.words[i].become(t.kind, t.value)
			}
		}
	}
}

// findNumbers tells lengths of time, a game's number and other numbers apart.
func (s *sentence) findNumbers() {
	for i := range s.words {
		w := &s.words[i]
		if !strings.ContainsAny(w.text[:1], "#0123456789") || len(w.forms) > 0 {
			continue
		}
		if value, ok := duration(w.text); ok {
			w.become(timeKind, value)
		} else if value, ok := duration(w.text + s.at(i+1).text); ok {
			w.become(timeKind, value)
			s.words[i+1].become(timeKind, "")
		} else if args := typed.ParseLine(w.text).Args.Numbered(); args.HasGame && (w.text[0] == '#' || s.at(i-1).is(gameWord) || s.at(i+1).is(gameWord)) {
			s.number, s.hasNumber = args.Game, true
			w.become(numberKind, "")
			w.classes = append(w.classes, ordinary)
		} else {
			w.become(countKind, w.text)
		}
	}
}

func duration(text string) (string, bool) {
	_, length, ok := typed.Args{Raw: text}.Duration()
	return fmt.Sprintf("%.0fs", length.Seconds()), ok
}

// findSizes marks a number of seeds as a house rule, if the sentence names a game that has a choice of them.
func (s sentence) findSizes() {
	if game, _ := typed.Ruleset(s.values(gameKind)); typed.SeedCounts(game) == nil {
		return
	}
	texts := make([]string, len(s.words))
	for i, w := range s.words {
		texts[i] = w.text
	}
	for i, w := range s.words {
		size, length := typed.SizeAt(texts[i:])
		_, spelt := typed.ParseSize(w.text)
		// A bare number counts seeds only just after the game's name.
		if w.kind != "" && w.kind != countKind || length == 1 && !spelt && s.at(i-1).kind != gameKind {
			continue
		}
		for j := i; j < i+length; j++ {
			s.words[j].become(ruleKind, size.String())
			s.words[j].slipped = false
		}
	}
}

// findHoles marks the letters that name a hole, bare or with an ending: "C'yi".
func (l *lexicon) findHoles(s sentence) {
	for i := range s.words {
		w := &s.words[i]
		letter, ending := w.text[:1], w.text[1:]
		if _, ok := typed.Column(letter[0]); !ok || w.kind != "" {
			continue
		}
		spelt := strings.ContainsAny(w.typed, "'’") || !w.is(ordinary)
		if ending != "" && (!spelt || !slices.Contains(l.classes[form("-"+ending)], holeEnding)) {
			continue
		}
		if ending == "" && w.is(ordinary) {
			// "A" and "I" are also words.
			before, after := s.at(i-1), s.at(i+1)
			if after.text != "" && after.clause == w.clause && !after.is(afterHole) {
				continue
			}
			marked := before.is(holeWord) || w.typed == "A" && i > 0
			w.doubtful = !marked
		}
		w.become(holeKind, letter)
	}
}
