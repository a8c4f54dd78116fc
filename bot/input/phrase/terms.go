package phrase

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/input/pattern"
	"mancalabot/bot/input/typed"
)

// findTerms marks the games, levels, settings and so on that the examples name.
func (l *lexicon) findTerms(s sentence) {
	for _, t := range l.terms {
		found := pattern.Find(t.pattern, s.words)
		ok, value := found != 0, t.value
		for i, w := range s.words {
			if found.Has(i) && w.kind == countKind && strings.Contains(value, "$count") {
				value = strings.Replace(value, "$count", w.value, 1)
			} else if found.Has(i) && w.kind != "" {
				ok = false
			}
		}
		for i, w := range s.words {
			if ok && found.Has(i) {
				s.words[i].markAs(t.kind, value)
				s.words[i].inflected = w.inflected && !w.isPlainly(formsIn(t.pattern))
			}
		}
	}
}

// findNumbers tells lengths of time, sets, a game's number and other numbers apart.
func (s *sentence) findNumbers() {
	for i := range s.words {
		w, before, next := &s.words[i], s.at(i-1), s.at(i+1)
		if !strings.ContainsAny(w.Text[:1], "#+0123456789") || w.kind == timeKind {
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

// findAmounts marks a number, in digits or as a word, with its unit: "five days", "4 günlüğüne", "3 rounds".
func (l *lexicon) findAmounts(s sentence) {
	termAt := func(terms []term, i int) (term, bool) {
		n := slices.IndexFunc(terms, func(t term) bool { return pattern.MatchAt(t.pattern, s.words, i) != 0 })
		if n < 0 {
			return term{}, false
		}
		return terms[n], true
	}
	for i := 1; i < len(s.words); i++ {
		unit, ok := termAt(l.units, i)
		before := &s.words[i-1]
		if !ok || s.words[i].kind != "" || before.kind != "" && before.kind != countKind {
			continue
		}
		number, spelt := termAt(l.numbers, i-1)
		// "One round" is a house rule, and "a set" a game.
		if amount := cmp.Or(number.value, before.Text); (spelt || typed.IsCount(amount)) && (amount != "1" || unit.kind == timeKind) {
			before.markAs(unit.kind, amount+unit.value)
			s.words[i].markAs(unit.kind, "")
		}
	}
}

// findNames marks a mention, a word with a name's ending, and an unknown word that stands where a name does.
func (l *lexicon) findNames(s sentence) {
	for i, w := range s.words {
		name := w.withoutEnding()
		ending := strings.TrimPrefix(w.Text, spelling.Fold(name))
		switch {
		case w.written[0] == '@':
			s.words[i].markAs(nameKind, "")
		case w.kind != "":
		case slices.Contains(l.classes[pattern.Form("-"+ending)], nameEnding), w.unknown() && !w.inflected && s.at(i-1).is(beforeName):
			s.words[i].markAs(nameKind, name)
		}
	}
}

func isTime(text string) bool {
	_, length, _ := typed.Args{Raw: text}.Clock()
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
			marked := before.is(holeWord) || after.is(holeWord) || w.written == "A" && i > 0
			w.doubtful = !marked
		}
		w.markAs(holeKind, letter)
	}
}
