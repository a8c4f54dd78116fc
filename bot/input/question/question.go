// Package question finds what a text asks about. A classifier that is trained on the files in examples
// gives its subject, and another its form. Every text is read in all languages at once.
package question

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"mancalabot/bot/input/detail"
	"mancalabot/bot/input/pattern"
	"mancalabot/engine"
	"mancalabot/render"
)

// Subject is what a text is about: a [render.Fact], a question on a position, a sum, or one of the constants.
type Subject string

// Summary is the fact that tells a whole game in a sentence.
const Summary Subject = "summary"

// The subjects that are none of those.
const (
	// Compare asks how games differ.
	Compare Subject = "compare"
	// Same, Source and Why follow another question. Same changes only its game, side, hole or number.
	Same   Subject = "same"
	Source Subject = "source"
	Why    Subject = "why"
	// OtherGame and Unrecorded ask what the bot does not know.
	OtherGame  Subject = "other_game"
	Unrecorded Subject = "unrecorded"
	// Request and Remark are no questions.
	Request Subject = "request"
	Remark  Subject = "remark"
)

// Reading is what was made of a text.
type Reading struct {
	// Text has no game's number, which is no part of a question.
	Text string
	// Guesses has every subject, the likeliest first.
	Guesses []Guess
	// Asks says that the text has the form of a question, and Follows that it starts like a follow-up.
	Asks, Follows bool
	// AsksLeave says that it asks whether the asker may do something, with or without a question mark.
	AsksLeave bool
	// Games are those that it names. Exact says that it tells the first from its namesakes, as "mangala+even" and "the old Mangala" do.
	Games []engine.Ruleset
	Exact bool
	// Compares says that it compares them with the game in hand, and AnyGame that it asks about every game.
	Compares, AnyGame bool
	// OtherGame is its word for a game that the bot does not know, if it has one.
	OtherGame string
	Details   detail.Details

	// These keep the text from being parsed again for its form or its command.
	model    *Model
	sentence sentence
	features []feature
}

var gameNumber = regexp.MustCompile(`#\d+`)

// Read reads the first [pattern.MaxWords] words of a text. The same text always gets the same reading.
func Read(text string) Reading { return trained().Read(text) }

// Read is the function [Read], by this model.
func (m *Model) Read(text string) Reading {
	text = strings.TrimSpace(gameNumber.ReplaceAllString(text, ""))
	s := parse(text)
	r := Reading{Text: text, Details: s.details, Asks: strings.Contains(text, "?"), model: m, sentence: s, features: s.features()}
	r.Guesses = m.guesses(r.features)
	v, words := known(), s.typed
	for i, w := range words {
		r.Asks = r.Asks || w.IsAny(v.asking) || i == 0 && w.IsAny(v.askingFirst)
		r.Follows = r.Follows || i == 0 && w.IsAny(v.following) || i == 1 && w.Text == "about"
		r.Compares = r.Compares || w.IsAny(v.comparing)
		if w.IsAny(v.otherGames) {
			r.OtherGame = w.Text
		}
	}
	r.Games, r.Exact = v.games(text, words, r.Follows)
	r.AnyGame, r.AsksLeave = hasAny(v.whichGame, words), hasAny(v.leave, words)
	plain := strings.Join(textsOf(words), " ")
	if plain != "" && slices.ContainsFunc(v.summaries, func(re *regexp.Regexp) bool { return re.MatchString(plain) }) {
		return r.As(Summary)
	}
	return r
}

// As returns the reading with a subject that is known otherwise.
func (r Reading) As(subject Subject) Reading {
	r.Guesses = []Guess{{subject, 1}}
	return r
}

// Favouring returns the reading with some subjects made several times as likely.
func (r Reading) Favouring(is func(Subject) bool) Reading {
	const odds = 4
	guesses := slices.Clone(r.Guesses)
	for i, g := range guesses {
		if is(g.Subject) {
			guesses[i].Chance *= odds
		}
	}
	r.Guesses = Ranked(guesses)
	return r
}

// Chance returns that of the text's having any of subjects.
func (r Reading) Chance(subjects ...Subject) (chance float32) {
	for _, g := range r.Guesses {
		if slices.Contains(subjects, g.Subject) {
			chance += g.Chance
		}
	}
	return chance
}

// After returns the guesses for a text that leans on an earlier one. It weighs the text alone with the two read
// together, and expects another subject on the same page.
func (r Reading) After(earlier string, subject Subject) []Guess {
	const together, sameSubject, samePage = 0.6, 0.15, 12
	guesses, page := r.model.guesses(parse(earlier+" "+r.Text).features()), subject.page()
	for i, g := range guesses {
		chance := r.Chance(g.Subject) * float32(math.Pow(float64(g.Chance), together))
		if g.Subject.page() == page {
			chance *= samePage
		}
		switch g.Subject {
		case subject:
			chance *= sameSubject
		case Same, Source, Request, Remark:
			chance = 0
		}
		guesses[i].Chance = chance
	}
	return Ranked(guesses)
}

// page is the topic of a fact, or else the first word of a subject's name, which the position's share, as do the sums.
func (s Subject) page() string {
	first, _, _ := strings.Cut(string(s), "_")
	return cmp.Or(string(render.Fact(s).Topic(engine.Ruleset{})), first)
}

// sureForm is high because a wrong yes or no misleads, and an answer can do without either.
const sureForm = 0.88

// Form returns how the text asks about a subject. It is [render.Open] unless another is sure.
func (r Reading) Form(subject Subject) render.Form {
	class, chance := r.model.OfForm.best(r.sentence.formFeatures(subject))
	if form := render.Form(class); chance > sureForm || form == render.Whence {
		return form
	}
	return render.Open
}

// Command returns the command that the text most likely asks for, as in "settings mute on", and the chance that it does.
func (r Reading) Command() (string, float32) {
	command, chance := r.model.OfCommand.best(r.features)
	return command, chance * r.Chance(Request)
}

// Knows reports whether a folded word occurs in the examples.
func Knows(word string) bool {
	_, ok := slices.BinarySearch(trained().OfSubject.Features, hashed([]string{"=" + word})[0])
	return ok || slices.ContainsFunc(known().words(word), func(w pattern.Word) bool { return len(w.Forms) > 0 })
}
