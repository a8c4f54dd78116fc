package question

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

//go:embed vocabulary examples
var files embed.FS

// What a term adds to its topic's score.
const (
	weak     = 1
	fair     = 2
	strong   = 4
	decisive = 7
	// overriding is for an exception, whose words name the rule that it breaks:
	// "can the opening capture?"
	overriding = 20
)

type term struct {
	topic  Topic
	phrase phrase
	weight int
}

// vocabulary is every language's words together.
type vocabulary struct {
	topics map[Topic]bool
	// terms are filed by the forms that they may start with.
	terms         map[form][]term
	questionWords alternatives
	// forms are filed by their first byte, which a typo may not change.
	forms map[byte][]form
	// synonyms names the group of words that a form belongs to.
	synonyms map[form]string
}

// loadedVocabulary reads the vocabulary. It is embedded, so a fault in it is a fault of the build.
var loadedVocabulary = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{topics: map[Topic]bool{}, terms: map[form][]term{}, forms: map[byte][]form{}, synonyms: map[form]string{}}
	names, _ := fs.Glob(files, "vocabulary/*.toml")
	for _, name := range names {
		if err := v.load(name); err != nil {
			panic(fmt.Errorf("%s: %w", name, err))
		}
	}
	return v
})

func (v *vocabulary) load(name string) error {
	var file struct {
		Asking, Ordinary []string
		Alike            map[string]string
		Topic            map[Topic]struct{ Overriding, Decisive, Strong, Fair, Weak []string }
	}
	meta, err := toml.DecodeFS(files, name, &file)
	if err != nil {
		return err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("unknown keys %v", unknown)
	}
	v.questionWords = append(v.questionWords, slices.Concat(v.addForms(strings.Join(file.Asking, " "))...)...)
	v.addForms(strings.Join(file.Ordinary, " "))
	for _, name := range slices.Sorted(maps.Keys(file.Alike)) {
		for _, f := range slices.Concat(parsePhrase(file.Alike[name])...) {
			v.synonyms[f] = "$" + name
		}
	}
	alike := func(name string) string {
		if file.Alike[name] == "" {
			err = fmt.Errorf("no words alike under $%s", name)
		}
		return file.Alike[name]
	}
	for topic, t := range file.Topic {
		for weight, texts := range map[int][]string{overriding: t.Overriding, decisive: t.Decisive, strong: t.Strong, fair: t.Fair, weak: t.Weak} {
			for _, text := range texts {
				v.add(term{topic, v.addForms(os.Expand(text, alike)), weight})
			}
		}
	}
	return err
}

func (v *vocabulary) add(t term) {
	v.topics[t.topic] = true
	for _, f := range t.phrase[0] {
		v.terms[f] = append(v.terms[f], t)
	}
}

func (v *vocabulary) names() []Topic { return slices.Sorted(maps.Keys(v.topics)) }

// labels returns what an example may be about.
func (v *vocabulary) labels() []Topic {
	return slices.Concat(v.names(), slices.Sorted(maps.Keys(situations)), []Topic{offTopic})
}

func (v *vocabulary) addForms(text string) phrase {
	p := parsePhrase(text)
	for _, f := range slices.Concat(p...) {
		if first := f.letters[0]; !slices.Contains(v.forms[first], f) {
			v.forms[first] = append(v.forms[first], f)
		}
	}
	return p
}

// parseWords finds the forms of each word.
func (v *vocabulary) parseWords(text string) []word {
	typed := split(text)
	words := make([]word, min(len(typed), maxWords))
	for i := range words {
		words[i] = word{typed[i], v.formsOf(typed[i])}
	}
	return words
}

// formsOf returns the forms that a word has, the longest first. It allows for a typo
// only if none matches exactly.
func (v *vocabulary) formsOf(typed string) []form {
	var forms []form
	for _, fits := range []func(form, string) bool{form.matches, form.matchesWithTypo} {
		for _, f := range v.forms[typed[0]] {
			if fits(f, typed) {
				forms = append(forms, f)
			}
		}
		if len(forms) > 0 {
			break
		}
	}
	slices.SortStableFunc(forms, func(a, b form) int {
		return cmp.Or(len(b.letters)-len(a.letters), cmp.Compare(a.letters, b.letters))
	})
	return forms
}
