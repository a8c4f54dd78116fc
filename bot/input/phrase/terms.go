package phrase

import (
	"slices"
	"strings"

	"mancalabot/bot/input/typed"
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

// findNumbers tells lengths of time, sets, a game's number and other numbers apart.
func (s *sentence) findNumbers() {
	for i := range s.words {
		w, before, next := &s.words[i], s.at(i-1), s.at(i+1)
		if !strings.ContainsAny(w.text[:1], "#+0123456789") {
			continue
		}
		args := typed.ParseLine(w.text).Args.Numbered()
		namesGame := w.text[0] == '#' || before.is(gameWord) || next.is(gameWord)
		if len(w.forms) > 0 {
			// Examples have it too, as in "1 game" and "game 2 players". A Turkish ordinal ends its clause: "1. oyun".
			namesGame = before.is(gameWord) && (len(next.text) <= 1 || next.is(ordinary)) || namesGame && next.clause != w.clause
		}
		// A time stays as it was written, so that its command can tell one length from two.
		switch {
		case next.text != "" && !isTime(w.text) && isTime(w.text+next.text) && (!namesGame || len(next.text) > 1):
			w.become(timeKind, w.text+next.text)
			s.words[i+1].become(timeKind, "")
		case isTime(w.text), strings.HasPrefix(next.text, "+"), w.text[0] == '+' && before.kind == timeKind:
			w.become(timeKind, w.text)
		case slices.Contains(typed.Keywords("input.sets"), next.text) && !next.is(ordinary):
			w.become(setsKind, w.text+" sets")
			s.words[i+1].become(setsKind, "")
		case args.HasGame && namesGame:
			if s.number != args.Game {
				s.otherNumber = s.number
			}
			s.number, s.hasNumber = args.Game, true
			w.become(numberKind, "")
			w.classes = append(w.classes, ordinary)
		case len(w.forms) == 0:
			w.become(countKind, w.text)
		}
	}
}

func isTime(text string) bool {
	_, length, _ := typed.Args{Raw: text}.Duration()
	return length.Given()
}

// findNumberedLevels marks the number in "level 3" as a level, for its command to judge. So is
// one before the word, as in Turkish, unless a level is named: "kalah 6 level hard".
func (s sentence) findNumberedLevels() {
	isLevel := func(i int) bool { return slices.Contains(typed.Keywords("input.level"), s.at(i).text) }
	named := len(s.values(levelKind)) > 0
	for i, w := range s.words {
		if (w.kind == "" || w.kind == countKind) && typed.IsCount(w.text) && (isLevel(i-1) && s.at(i-1).clause == w.clause || isLevel(i+1) && !named) {
			s.words[i].become(levelKind, "level "+w.text)
		}
	}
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
