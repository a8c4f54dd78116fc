package phrase

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/input/pattern"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/render"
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
	assent        class = "assent"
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
	telling       class = "telling"
	subject       class = "subject"
	supposing     class = "supposing"
	nextSubject   class = "next_subject"
	firstVerb     class = "first_verb"
	lastVerb      class = "last_verb"
	lastWord      class = "last_word"
	permission    class = "permission"
	nameEnding    class = "name_endings"
	opener        class = "opener"
	linking       class = "linking"
	evening       class = "evening"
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
	clockKind  kind = "clock"
	zoneKind   kind = "zone"
	nameKind   kind = "name"
)

// ending is a sort of ending that a stem may have, under [endings] in a language's file.
type ending string

const (
	negativeEnding ending = "negative"
	tellingEnding  ending = "telling"
	finiteEnding   ending = "finite"
	wishEnding     ending = "wish"
)

// language is a file of examples. en.toml explains it.
type language struct {
	Requests string
	Endings  map[ending]string
	Words    map[class]string
	Alike    map[string]string
	Numbers  map[string]string
	Units    map[kind]map[string]string
	Terms    map[kind]map[string]string
	Intents  map[string]struct {
		Say, Beside, Labels, Runs string
		Takes                     []kind
		Minor, Harmless, Exact    bool
	}
}

type intent struct {
	// name is an [Intent], and then any words that make it a sub-command: "tournament leave".
	name string
	// runs stands for name, if the command is typed otherwise.
	runs     string
	examples []example
	// beside are words that may come with it, and takes the kinds of its command's words.
	beside []pattern.Form
	takes  []kind
	// minor is set if it gives way to any other intent, as a greeting does.
	minor bool
	// harmless is set if it changes nothing, so that it needs no request. It allows one more unexplained word, unless it is exact.
	harmless, exact bool
}

func (in *intent) is(name Intent) bool { return in.name == string(name) }

// changes reports whether it runs a command that changes something.
func (in *intent) changes() bool { return !in.harmless && !in.minor }

// guess returns the intent with the words of some terms.
func (in *intent) guess(terms ...string) Guess {
	words := strings.Fields(cmp.Or(in.runs, in.name))
	return Guess{Intent: Intent(words[0]), Words: append(words[1:], terms...), Does: in.does(), Changes: in.changes()}
}

func (in *intent) does() render.Key {
	switch {
	case slices.Contains([]Intent{Greet, Thanks, Bye, Yes, No, Turn, Score, None}, Intent(in.name)):
		return ""
	case strings.Contains(in.name, " "):
		return render.Key("phrase.does." + strings.ReplaceAll(in.name, " ", "_"))
	}
	return render.Key("command." + in.name)
}

// example is one way to say an intent.
type example struct {
	pattern pattern.Pattern
	// A distinctive example allows more unexplained words beside it. A whole one allows only fillers.
	distinctive, whole bool
	// An indirect example only hints at its command.
	indirect bool
}

func formsIn(p pattern.Pattern) (all []pattern.Form) {
	for _, place := range p {
		all = append(all, place.Forms...)
	}
	return all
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
	intents []*intent
	terms   []term
	classes map[pattern.Form][]class
	endings map[ending][]*regexp.Regexp
	// requests are the words that make a sentence a request: "let's", "can we".
	requests []pattern.Pattern
	// numbers and units are the two words of an amount: "five days".
	numbers, units []term
	// labels gives the intent of each of our buttons, by [labelOf].
	labels map[string]*intent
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
		names = append(names, in.guess().Intent)
	}
	return slices.Compact(names)
}

func load(fsys fs.FS) (*lexicon, error) {
	l := &lexicon{classes: map[pattern.Form][]class{}, endings: map[ending][]*regexp.Regexp{}, labels: map[string]*intent{}}
	if err := pattern.ReadFiles(fsys, "examples/*.toml", l.add); err != nil {
		return nil, err
	}
	for _, in := range l.intents {
		if key := in.does(); key != "" {
			l.addLabel(key, in)
		}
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
	for e, written := range lang.Endings {
		compiled, err := regexp.Compile(written)
		if err != nil {
			return err
		}
		l.endings[e] = append(l.endings[e], compiled)
	}
	requests, err := l.parseExamples(lang.Requests, lang.Alike)
	if err != nil {
		return err
	}
	for _, e := range requests {
		l.requests = append(l.requests, e.pattern)
	}
	for c, words := range lang.Words {
		for _, f := range l.Add(words) {
			if l.classes[f] = append(l.classes[f], c); c == filler {
				l.classes[f] = append(l.classes[f], ordinary)
			}
		}
	}
	return errors.Join(
		l.addTerms(&l.terms, lang.Terms, lang.Alike),
		l.addTerms(&l.units, lang.Units, lang.Alike),
		l.addTerms(&l.numbers, map[kind]map[string]string{countKind: lang.Numbers}, lang.Alike),
		l.addIntents(lang))
}

func (l *lexicon) addTerms(to *[]term, written map[kind]map[string]string, alike map[string]string) error {
	for _, k := range slices.Sorted(maps.Keys(written)) {
		for _, value := range slices.Sorted(maps.Keys(written[k])) {
			examples, err := l.parseExamples(written[k][value], alike)
			if err != nil {
				return err
			}
			for _, e := range examples {
				*to = append(*to, term{k, value, e.pattern})
			}
		}
	}
	return nil
}

func (l *lexicon) addIntents(lang language) error {
	for _, name := range slices.Sorted(maps.Keys(lang.Intents)) {
		in, written := l.intentNamed(name), lang.Intents[name]
		if in == nil {
			in = &intent{name: name}
			l.intents = append(l.intents, in)
		}
		examples, err := l.parseExamples(written.Say, lang.Alike)
		if err != nil {
			return err
		}
		in.examples = append(in.examples, examples...)
		in.beside = append(in.beside, l.Add(written.Beside)...)
		in.runs = cmp.Or(in.runs, written.Runs)
		in.takes = append(in.takes, written.Takes...)
		in.minor, in.harmless, in.exact = in.minor || written.Minor, in.harmless || written.Harmless, in.exact || written.Exact
		for key := range strings.FieldsSeq(written.Labels) {
			l.addLabel(render.Key(key), in)
		}
	}
	return nil
}

// addLabel has a message of the catalogue, in every language, mean an intent.
func (l *lexicon) addLabel(key render.Key, in *intent) {
	for _, label := range typed.Labels(key) {
		l.labels[labelOf(label)] = in
	}
}

// labelOf leaves out what nobody types of a label: its case, accents and signs.
func labelOf(text string) string { return strings.Join(spelling.Words(text), " ") }

// intentNamed returns nil if there is none.
func (l *lexicon) intentNamed(name string) *intent {
	if i := slices.IndexFunc(l.intents, func(in *intent) bool { return in.name == name }); i >= 0 {
		return l.intents[i]
	}
	return nil
}

// parseExamples reads a list of patterns, each perhaps after the marks that en.toml explains.
func (l *lexicon) parseExamples(list string, alike map[string]string) (all []example, err error) {
	for _, text := range pattern.Split(list) {
		var e example
		text, e.indirect = strings.CutPrefix(text, "~")
		text, e.distinctive = strings.CutPrefix(text, "!")
		text, e.whole = strings.CutPrefix(text, "=")
		if e.pattern, err = l.Parse(text, alike, maxGap); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, nil
}
