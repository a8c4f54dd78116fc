// Package phrase reads an everyday phrase as a command: "I give up", "geri al". All that
// it knows of a language is in that language's file in examples, and it reads every
// text in all of them at once. Nothing is trained.
package phrase

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// Intent is what a phrase asks for: the name of a command, or one of the constants.
type Intent string

// The intents that are no command.
const (
	Greet  Intent = "greet"
	Thanks Intent = "thanks"
	Bye    Intent = "bye"
	Yes    Intent = "yes"
	No     Intent = "no"
	Turn   Intent = "turn"
	Score  Intent = "score"
	None   Intent = "none"
)

// Move is the command whose phrases are read most strictly, since it cannot be taken back.
const Move Intent = "move"

const maxGuesses = 3

// Guess is an intent, with the words that its command would be typed with.
type Guess struct {
	Intent Intent
	Words  []string
	// Does is the message that says what the command does. It is empty if the intent is no command.
	Does render.Key
	// Changes says that the command changes something.
	Changes bool
}

// Decision is what was made of a text.
type Decision struct {
	// Guess is the decision. Its intent is [None] unless that is sure.
	Guess
	// Likely are the best guesses, if none is sure.
	Likely []Guess
	// Unknown are the words that kept the first of Likely from being sure.
	Unknown []string
	// Tentative says that the text may not ask for the command: it hints at it, as "wrong hole" does, or has a word that nothing explains.
	Tentative bool
	// Negated says that the text asks for a command not to be done.
	Negated bool
	// Exact says that the text is the bot's own: a button's label, or an invitation's code.
	Exact bool
	// Confirms says that the text starts with a yes: "yes, resign".
	Confirms bool
	// Number is the game's, if HasNumber.
	Number    match.ID
	HasNumber bool
	// OtherNumber is another game's, if the text names two.
	OtherNumber match.ID
	// Game is the name of a game that is not among Words, since the command takes none.
	Game []string
}

// Sure reports whether the text is a phrase.
func (d Decision) Sure() bool { return d.Intent != None }

// IsReply reports whether the text is a yes, a no or a courtesy.
func (d Decision) IsReply() bool {
	return slices.Contains([]Intent{Greet, Thanks, Bye, Yes, No}, d.Intent)
}

// Decide reads a text. The same text always gets the same decision.
func Decide(text string) Decision {
	l := loadedLexicon()
	if code, ok := invitationCode(text); ok {
		return Decision{Guess: l.intentNamed("join").guess(code), Exact: true}
	}
	s := l.parse(text)
	d := Decision{Guess: Guess{Intent: None}, Confirms: s.at(0).is(assent), Number: s.number, HasNumber: s.hasNumber, OtherNumber: s.otherNumber}
	if labelled, ok := l.labels[labelOf(text)]; ok {
		d.Guess, d.Exact = labelled.guess(), true
		return d
	}
	found := l.candidates(s)
	if d.Negated = len(found) > 0 && found[0].negated; d.Negated {
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.negated || c.intent.is(Yes) })
	}
	// The best candidate is sure if it fits the text, and no other that fits is as good.
	rival := func(c candidate) bool { return c.fits() && c.points == found[0].points }
	if len(found) > 0 && found[0].fits() && !slices.ContainsFunc(found[1:], rival) {
		best := found[0]
		d.Guess, d.Tentative = best.guess(s), best.tentative(s)
		if !slices.Contains(best.intent.takes, gameKind) {
			d.Game = s.values(gameKind)
		}
		return d
	}
	for _, c := range found {
		if c.plausible() && len(d.Likely) < maxGuesses {
			if len(d.Likely) == 0 {
				d.Unknown = c.unknown
			}
			d.Likely = append(d.Likely, c.guess(s))
		}
	}
	return d
}

// As reads a text as a request for a command that something else has recognised, such as "settings mute on".
// It takes the command's terms from the text, unless the command has its own. One that changes anything is tentative.
func As(command, text string) Decision {
	l := loadedLexicon()
	s := l.parse(text)
	d := Decision{Number: s.number, HasNumber: s.hasNumber, OtherNumber: s.otherNumber}
	in := l.intentNamed(command)
	if in != nil {
		d.Guess = candidate{intent: in}.guess(s)
	} else {
		name, terms, _ := strings.Cut(command, " ")
		in = l.intentNamed(name)
		d.Guess = in.guess(strings.Fields(terms)...)
	}
	if d.Tentative = d.Changes; !slices.Contains(in.takes, gameKind) {
		d.Game = s.values(gameKind)
	}
	return d
}

// Unexplained returns the words of a text that are in no example of an intent, leaving
// out everyday words, single letters and the words of the rules.
func Unexplained(name Intent, text string) (words []string) {
	l := loadedLexicon()
	s := l.parse(text)
	if len(s.words) == 0 {
		return spelling.Words(text)
	}
	in := l.intentNamed(string(name))
	known := slices.Clone(in.beside)
	for _, e := range in.examples {
		known = append(known, formsIn(e.pattern)...)
	}
	for _, w := range s.words {
		everyday := slices.ContainsFunc([]class{ordinary, asking, wondering, negation, negationAfter, rulesWord, holeWord}, w.is)
		if letter := w.kind == holeKind || len(w.Text) == 1 && w.kind == ""; !letter && !everyday && !w.IsAny(known) {
			words = append(words, w.Text)
		}
	}
	return words
}

// candidates returns each intent that has an example in s, the best first.
func (l *lexicon) candidates(s sentence) []candidate {
	var found []candidate
	for _, in := range l.intents {
		if c, ok := weigh(in, s); ok {
			found = append(found, c)
		}
	}
	// "Thanks, now a rematch" is a rematch, and "hi, how do I win?" no greeting.
	if slices.ContainsFunc(found, func(c candidate) bool { return !c.intent.minor && !c.negated && c.fits() }) {
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.intent.minor && !c.coversOthers(found) })
	}
	// "Give me a kalah puzzle" is no game of Kalah.
	found = slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return slices.ContainsFunc(found, c.givesWayTo) })
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.points, a.points) })
	return found
}
