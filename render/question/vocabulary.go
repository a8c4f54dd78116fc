package question

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

//go:embed vocabulary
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
	phrase phrase
	weight int
}

// vocabulary is every language's words together.
type vocabulary struct {
	topics map[Topic][]term
	asking choice
	forms  map[form]bool
}

// known reads the vocabulary. It is embedded, so a fault in it is a fault of the build.
var known = sync.OnceValue(func() vocabulary {
	v := vocabulary{topics: map[Topic][]term{}, forms: map[form]bool{}}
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
	v.asking = append(v.asking, slices.Concat(v.learn(strings.Join(file.Asking, " "))...)...)
	v.learn(strings.Join(file.Ordinary, " "))
	alike := func(name string) string {
		if file.Alike[name] == "" {
			err = fmt.Errorf("no words alike under $%s", name)
		}
		return file.Alike[name]
	}
	for topic, t := range file.Topic {
		for weight, texts := range map[int][]string{overriding: t.Overriding, decisive: t.Decisive, strong: t.Strong, fair: t.Fair, weak: t.Weak} {
			for _, text := range texts {
				v.topics[topic] = append(v.topics[topic], term{v.learn(os.Expand(text, alike)), weight})
			}
		}
	}
	return err
}

func (v *vocabulary) learn(text string) phrase {
	p := parsePhrase(text)
	for _, f := range slices.Concat(p...) {
		v.forms[f] = true
	}
	return p
}

// hear finds the forms of each word. Only a word that has none is taken for a slip.
func (v *vocabulary) hear(text string) []word {
	typed := split(text)
	words := make([]word, min(len(typed), maxWords))
	for i := range words {
		for _, fits := range []func(form, string) bool{form.is, form.nearly} {
			for f := range v.forms {
				if fits(f, typed[i]) {
					words[i] = append(words[i], f)
				}
			}
			if len(words[i]) > 0 {
				break
			}
		}
	}
	return words
}
