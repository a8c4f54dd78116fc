package question

import (
	"embed"
	"maps"
	"slices"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/input/pattern"
	"mancalabot/render"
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

// maxGap is how many other words may come between two of a pattern.
const maxGap = 2

// term is a pattern that points to a topic.
type term struct {
	topic   render.Topic
	pattern pattern.Pattern
	weight  int
}

// language is a file in vocabulary. en.toml explains it.
type language struct {
	Asking, Ordinary string
	Alike            map[string]string
	Topics           map[render.Topic]struct{ Overriding, Decisive, Strong, Fair, Weak string } `toml:"topic"`
}

// vocabulary is every language's words together.
type vocabulary struct {
	pattern.Lexicon
	// terms are filed by the forms that they may start with.
	terms map[pattern.Form][]term
	// asking are the words that make a question.
	asking []pattern.Form
	// synonyms names the list under [alike] that a form is in.
	synonyms map[pattern.Form]string
}

var loadedVocabulary = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{terms: map[pattern.Form][]term{}, synonyms: map[pattern.Form]string{}}
	if err := pattern.ReadFiles(files, "vocabulary/*.toml", v.add); err != nil {
		panic(err) // the files are part of the binary, and a test loads them
	}
	return v
})

func (v *vocabulary) add(lang language) error {
	v.asking = append(v.asking, v.Add(lang.Asking)...)
	v.Add(lang.Ordinary)
	for _, name := range slices.Sorted(maps.Keys(lang.Alike)) {
		for _, f := range pattern.ParseForms(lang.Alike[name]) {
			v.synonyms[f] = "@" + name
		}
	}
	for topic, t := range lang.Topics {
		for weight, list := range map[int]string{overriding: t.Overriding, decisive: t.Decisive, strong: t.Strong, fair: t.Fair, weak: t.Weak} {
			for _, text := range pattern.Split(list) {
				p, err := v.Parse(text, lang.Alike, maxGap)
				if err != nil {
					return err
				}
				for _, f := range p[0].Forms {
					v.terms[f] = append(v.terms[f], term{topic, p, weight})
				}
			}
		}
	}
	return nil
}

// parseWords finds the forms of each word. It allows for a slip only in a word that has none as it is spelt.
func (v *vocabulary) parseWords(text string) []pattern.Word {
	texts := spelling.Words(pattern.WithoutApostrophes(spelling.Fold(text)))
	words := make([]pattern.Word, min(len(texts), pattern.MaxWords))
	for i := range words {
		w := &words[i]
		w.Text, w.Forms = texts[i], v.Exact(texts[i])
		if len(w.Forms) == 0 && len(w.Text) >= pattern.MinSlip {
			w.Forms = v.Near(w.Text)
		}
	}
	return words
}

// scores adds up the terms found. Of a topic's terms that start at one word, only the heaviest counts.
func (v *vocabulary) scores(words []pattern.Word) map[render.Topic]int {
	scores := map[render.Topic]int{}
	for i, w := range words {
		best := map[render.Topic]int{}
		for _, f := range w.Forms {
			for _, t := range v.terms[f] {
				if t.weight > best[t.topic] && pattern.MatchAt(t.pattern, words, i) != 0 {
					best[t.topic] = t.weight
				}
			}
		}
		for topic, weight := range best {
			scores[topic] += weight
		}
	}
	// "What are the rules for pairs?" is about pairs.
	for topic, n := range scores {
		if topic != render.Overview && n >= sureScore {
			delete(scores, render.Overview)
		}
	}
	return scores
}
