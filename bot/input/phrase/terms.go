package phrase

import (
	"slices"
	"strings"

	"mancalabot/bot/input/pattern"
	"mancalabot/bot/input/typed"
)

// findTerms marks the games, levels, settings and so on that the examples name.
func (l *lexicon) findTerms(s sentence) {
	for _, t := range l.terms {
		found := pattern.Find(t.pattern, s.words)
		ok := found != 0
		for i, w := range s.words {
			ok = ok && (!found.Has(i) || w.kind == "")
		}
		for i := range s.words {
			if ok && found.Has(i) {
				s.words[i].markAs(t.kind, t.value)
			}
		}
	}
}

// findNumbers tells lengths of time, sets, a game's number and other numbers apart.
func (s *sentence) findNumbers() {
	for i := range s.words {
		w, before, next := &s.words[i], s.at(i-1), s.at(i+1)
		if !strings.ContainsAny(w.Text[:1], "#+0123456789") {
			continue
		}
		args := typed.ParseLine(w.Text).Args.Numbered()
		namesGame := w.Text[0] == '#' || before.is(gameWord) || next.is(gameWord)
		if len(w.Forms) > 0 {
			// Examples have it too, as in "1 game" and "game 2 players". A Turkish ordinal ends its clause: "1. oyun".
			namesGame = before.is(gameWord) && (len(next.Text) <= 1 || next.is(ordinary)) || namesGame && next.clause != w.clause
		}
		// A time stays as it was written, so that its command can tell one length from two.
		switch {
		case next.Text != "" && !isTime(w.Text) && isTime(w.Text+next.Text) && (!namesGame || len(next.Text) > 1):
			w.markAs(timeKind, w.Text+next.Text)
			s.words[i+1].markAs(timeKind, "")
		case isTime(w.Text), strings.HasPrefix(next.Text, "+"), w.Text[0] == '+' && before.kind == timeKind:
			w.markAs(timeKind, w.Text)
		case slices.Contains(typed.Keywords("input.sets"), next.Text) && !next.is(ordinary):
			w.markAs(setsKind, w.Text+" sets")
			s.words[i+1].markAs(setsKind, "")
		case args.HasGame && namesGame:
			if s.number != args.Game {
				s.otherNumber = s.number
			}
			s.number, s.hasNumber = args.Game, true
			w.markAs(numberKind, "")
			w.classes = append(w.classes, ordinary)
		case len(w.Forms) == 0:
			w.markAs(countKind, w.Text)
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
	isLevel := func(i int) bool { return slices.Contains(typed.Keywords("input.level"), s.at(i).Text) }
	named := len(s.values(levelKind)) > 0
	for i, w := range s.words {
		if (w.kind == "" || w.kind == countKind) && typed.IsCount(w.Text) && (isLevel(i-1) && s.at(i-1).clause == w.clause || isLevel(i+1) && !named) {
			s.words[i].markAs(levelKind, "level "+w.Text)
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
		texts[i] = w.Text
	}
	for i, w := range s.words {
		size, length := typed.SizeAt(texts[i:])
		_, spelt := typed.ParseSize(w.Text)
		// A bare number counts seeds only just after the game's name.
		if w.kind != "" && w.kind != countKind || length == 1 && !spelt && s.at(i-1).kind != gameKind {
			continue
		}
		for j := i; j < i+length; j++ {
			s.words[j].markAs(ruleKind, size.String())
			s.words[j].slipped = false
		}
	}
}

// findHoles marks the letters that name a hole, bare or with an ending: "C'yi".
func (l *lexicon) findHoles(s sentence) {
	for i := range s.words {
		w := &s.words[i]
		letter, ending := w.Text[:1], w.Text[1:]
		if _, ok := typed.Column(letter[0]); !ok || w.kind != "" {
			continue
		}
		spelt := strings.ContainsAny(w.written, "'’") || !w.is(ordinary)
		if ending != "" && (!spelt || !slices.Contains(l.classes[pattern.Form("-"+ending)], holeEnding)) {
			continue
		}
		if ending == "" && w.is(ordinary) {
			// "A" and "I" are also words.
			before, after := s.at(i-1), s.at(i+1)
			if after.Text != "" && after.clause == w.clause && !after.is(afterHole) {
				continue
			}
			marked := before.is(holeWord) || w.written == "A" && i > 0
			w.doubtful = !marked
		}
		w.markAs(holeKind, letter)
	}
}
