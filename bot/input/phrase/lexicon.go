package phrase

import (
	"embed"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/input/pattern"
	"mancalabot/engine"
)

//go:embed examples/*.toml
var files embed.FS

// maxGap is how many other words may come between two of a pattern.
const maxGap = 3

// class is a list of words under [words] in a language's file. en.toml explains each.
type class string

const (
	ordinary      class = "ordinary"
	filler        class = "fillers"
	askingFirst   class = "asking_first"
	beforeName    class = "before_name"
	boardWord     class = "board"
	asking        class = "asking"
	wondering     class = "wondering"
	negation      class = "negation"
	negationAfter class = "negation_after"
	rulesWord     class = "rules"
	offTopic      class = "off_topic"
	gameWord      class = "game"
	holeWord      class = "hole"
	afterHole     class = "after_hole"
	holeEnding    class = "hole_endings"
	besideMove    class = "beside_move"
	clauseStart   class = "clause_start"
)

// kind is a sort of term: of what a command takes, such as a level.
type kind string

// The kinds that are found by more than their examples.
const (
	gameKind   kind = "game"
	ruleKind   kind = "rule"
	levelKind  kind = "level"
	holeKind   kind = "hole"
	timeKind   kind = "time"
	setsKind   kind = "sets"
	numberKind kind = "number"
	countKind  kind = "count"
)

// language is a file of examples. en.toml explains it.
type language struct {
	NegativeEnding string `toml:"negative_ending"`
	Words          map[class]string
	Alike          map[string]string
	Terms          map[kind]map[string]string
	Intents        map[Intent]struct {
		Say, Beside     string
		Takes           []kind
		Minor, Harmless bool
	}
}

type intent struct {
	name     Intent
	examples []example
	// beside are words that may come with it, and takes the kinds of its command's words.
	beside []pattern.Form
	takes  []kind
	// minor is set if it gives way to any other intent, as a greeting does.
	minor bool
	// harmless is set if a wrong guess changes nothing, so that it allows one more unexplained word.
	harmless bool
}

// example is one way to say an intent.
type example struct {
	pattern pattern.Pattern
	// A distinctive example allows more unexplained words beside it. A whole one allows only fillers.
	distinctive, whole bool
}

// term is one way to say a value of a kind.
type term struct {
	kind    kind
	value   string
	pattern pattern.Pattern
}

// lexicon is all the languages together.
type lexicon struct {
	pattern.Lexicon
	intents         []*intent
	terms           []term
	classes         map[pattern.Form][]class
	negativeEndings []*regexp.Regexp
}

var loadedLexicon = sync.OnceValue(func() *lexicon {
	l, err := load(files)
	if err != nil {
		panic(err) // the files are part of the binary, and a test loads them
	}
	return l
})

// Intents returns every intent that has examples.
func Intents() (names []Intent) {
	for _, in := range loadedLexicon().intents {
		names = append(names, in.name)
	}
	return names
}

func load(fsys fs.FS) (*lexicon, error) {
	l := &lexicon{classes: map[pattern.Form][]class{}}
	if err := pattern.ReadFiles(fsys, "examples/*.toml", l.add); err != nil {
		return nil, err
	}
	for _, game := range engine.Games() {
		if name := game.Name(); len(spelling.Words(name)) == 1 {
			l.terms = append(l.terms, term{gameKind, name, pattern.Pattern{{Forms: l.Add(name + "*")}}})
		}
	}
	// The longest term is found first: "not too hard" before "hard".
	slices.SortStableFunc(l.terms, func(a, b term) int { return len(b.pattern) - len(a.pattern) })
	return l, nil
}

func (l *lexicon) add(lang language) error {
	if lang.NegativeEnding != "" {
		ending, err := regexp.Compile(lang.NegativeEnding)
		if err != nil {
			return err
		}
		l.negativeEndings = append(l.negativeEndings, ending)
	}
	for c, words := range lang.Words {
		for _, f := range l.Add(words) {
			if l.classes[f] = append(l.classes[f], c); c == filler {
				l.classes[f] = append(l.classes[f], ordinary)
			}
		}
	}
	for _, k := range slices.Sorted(maps.Keys(lang.Terms)) {
		for _, value := range slices.Sorted(maps.Keys(lang.Terms[k])) {
			examples, err := l.parseExamples(lang.Terms[k][value], lang.Alike)
			if err != nil {
				return err
			}
			for _, e := range examples {
				l.terms = append(l.terms, term{k, value, e.pattern})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lang.Intents)) {
		in, written := l.intentNamed(name), lang.Intents[name]
		examples, err := l.parseExamples(written.Say, lang.Alike)
		if err != nil {
			return err
		}
		in.examples = append(in.examples, examples...)
		in.beside = append(in.beside, l.Add(written.Beside)...)
		in.takes = append(in.takes, written.Takes...)
		in.minor, in.harmless = in.minor || written.Minor, in.harmless || written.Harmless
	}
	return nil
}

func (l *lexicon) intentNamed(name Intent) *intent {
	if i := slices.IndexFunc(l.intents, func(in *intent) bool { return in.name == name }); i >= 0 {
		return l.intents[i]
	}
	l.intents = append(l.intents, &intent{name: name})
	return l.intents[len(l.intents)-1]
}

// parseExamples reads a list of patterns, each perhaps after the marks that en.toml explains.
func (l *lexicon) parseExamples(list string, alike map[string]string) (all []example, err error) {
	for _, text := range pattern.Split(list) {
		var e example
		text, e.distinctive = strings.CutPrefix(text, "!")
		text, e.whole = strings.CutPrefix(text, "=")
		if e.pattern, err = l.Parse(text, alike, maxGap); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, nil
}
