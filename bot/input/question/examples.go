package question

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mancalabot/bot/input/pattern"
	"mancalabot/render"
)

// offTopic labels an example that must get no answer.
const offTopic render.Topic = "none"

// unknownWord is the feature of a word that is not in the vocabulary, which suggests
// another subject.
const unknownWord = "?"

const (
	// stemLength is how many bytes of a word stand for its stem.
	stemLength = 4
	// A word gives its first maxRuns runs of runLength bytes.
	runLength, maxRuns = 4, 12
)

// example is a question whose topic is known.
type example struct {
	topic render.Topic
	text  string
}

// labels returns what an example may be about.
func labels() []render.Topic { return append(render.Subjects(), offTopic) }

// readExamples reads the files that match glob: on each line a topic, a tab and a question.
func readExamples(dir fs.FS, glob string) ([]example, error) {
	names, err := fs.Glob(dir, glob)
	if err != nil {
		return nil, err
	}
	var examples []example
	known := labels()
	for _, name := range names {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			label, text, ok := strings.Cut(strings.TrimSpace(line), "\t")
			if !ok || !slices.Contains(known, render.Topic(label)) {
				return nil, fmt.Errorf("%s: %q is not a topic, a tab and a question", name, line)
			}
			examples = append(examples, example{render.Topic(label), text})
		}
	}
	return examples, nil
}

// features returns a question's words, their stems, pairs of stems, and runs of
// letters, which survive typos and suffixes.
func (v *vocabulary) features(words []pattern.Word) []string {
	var features, stems []string
	for _, w := range words {
		stem := v.stem(w)
		features = append(features, "="+w.Text, "*"+stem)
		for _, before := range stems[max(0, len(stems)-maxGap-1):] {
			features = append(features, before+" "+stem)
		}
		stems = append(stems, stem)
		if len(w.Forms) == 0 {
			features = append(features, unknownWord)
		}
		padded := "<" + w.Text + ">"
		for i := range min(len(padded)-runLength+1, maxRuns) {
			features = append(features, padded[i:i+runLength])
		}
	}
	return features
}

// stem returns the name of w's group of synonyms, or else its first letters.
func (v *vocabulary) stem(w pattern.Word) string {
	for _, f := range w.Forms {
		if name, ok := v.synonyms[f]; ok {
			return name
		}
	}
	if len(w.Forms) == 0 {
		return w.Text[:min(len(w.Text), stemLength+1)]
	}
	letters, _ := w.Forms[0].Letters()
	return letters[:min(len(letters), stemLength)]
}
