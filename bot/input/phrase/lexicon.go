package phrase

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"mancalabot/bot/chat/spelling"
	"mancalabot/engine"
)

//go:embed examples/*.toml
var files embed.FS

// class is a list of words under [words] in a language's file.
type class string

const (
	ordinary      class = "ordinary"
	filler        class = "fillers"
	askingFirst   class = "asking_first"
	beforeName    class = "before_name"
	thing         class = "things"
	asking        class = "asking"
	wondering     class = "wondering"
	negation      class = "negation"
	negationAfter class = "negation_after"
	rulesWord     class = "rules"
	elsewhere     class = "elsewhere"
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
		Aside, Harmless bool
	}
}

type intent struct {
	name     Intent
	examples []example
	// beside are words that may come with it, and takes the kinds of its command's words.
	beside []form
	takes  []kind
	// aside is set if it gives way to any other intent.
	aside bool
	// harmless is set if a wrong guess changes nothing, so that it may be bolder.
	harmless bool
}

// term is one way to say a value of a kind.
type term struct {
	kind  kind
	value string
	example
}

// lexicon is all the languages together.
type lexicon struct {
	intents []*intent
	terms   []term
	// classes has every form, whether or not it is in any class. sorted is its keys.
	classes         map[form][]class
	sorted          []form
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
	l := &lexicon{classes: map[form][]class{}}
	names, _ := fs.Glob(fsys, "examples/*.toml")
	for _, name := range names {
		lang, err := readLanguage(fsys, name)
		if err == nil {
			err = l.add(lang)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, game := range engine.Games() {
		if name := game.Name(); len(spelling.Words(name)) == 1 {
			l.addTerms(gameKind, name, name+"*", nil)
		}
	}
	// The longest term is found first: "not too hard" before "hard".
	slices.SortStableFunc(l.terms, func(a, b term) int { return len(b.places) - len(a.places) })
	l.sorted = slices.Sorted(maps.Keys(l.classes))
	return l, nil
}

var reference = regexp.MustCompile(`@(\w+)`)

func readLanguage(fsys fs.FS, name string) (lang language, err error) {
	meta, err := toml.DecodeFS(fsys, name, &lang)
	if err != nil {
		return lang, err
	}
	if keys := meta.Undecoded(); len(keys) > 0 {
		return lang, fmt.Errorf("unknown key %s", keys[0])
	}
	for _, found := range reference.FindAllStringSubmatch(fmt.Sprint(lang.Terms, lang.Intents), -1) {
		if lang.Alike[found[1]] == "" {
			return lang, fmt.Errorf("%s is not under [alike]", found[0])
		}
	}
	return lang, nil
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
		l.know(parseForms(words), c)
		if c == filler {
			l.know(parseForms(words), ordinary)
		}
	}
	for _, k := range slices.Sorted(maps.Keys(lang.Terms)) {
		for _, value := range slices.Sorted(maps.Keys(lang.Terms[k])) {
			l.addTerms(k, value, lang.Terms[k][value], lang.Alike)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(lang.Intents)) {
		in, written := l.intentNamed(name), lang.Intents[name]
		in.examples = append(in.examples, l.examples(written.Say, lang.Alike)...)
		in.beside = append(in.beside, parseForms(written.Beside)...)
		in.takes, in.aside = append(in.takes, written.Takes...), in.aside || written.Aside
		in.harmless = in.harmless || written.Harmless
		l.know(in.beside)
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

func (l *lexicon) addTerms(k kind, value, text string, alike map[string]string) {
	for _, e := range l.examples(text, alike) {
		l.terms = append(l.terms, term{k, value, e})
	}
}

// examples reads examples that are divided by commas or lines.
func (l *lexicon) examples(text string, alike map[string]string) (all []example) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == '\n' }) {
		e := parseExample(strings.TrimSpace(line), alike)
		for _, p := range e.places {
			l.know(p.forms)
		}
		if len(e.places) > 0 {
			all = append(all, e)
		}
	}
	return all
}

func (l *lexicon) know(forms []form, classes ...class) {
	for _, f := range forms {
		l.classes[f] = append(l.classes[f], classes...)
	}
}
