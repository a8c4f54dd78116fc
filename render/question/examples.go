package question

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// offTopic labels an example that must get no answer.
const offTopic Topic = "none"

// stranger is the cue of a word that is not in the vocabulary, and so hints at another subject.
const stranger = "?"

const (
	// stemLength is how much of a word is left without its endings, near enough.
	stemLength = 4
	// A word gives its first maxRuns runs of runLength bytes.
	runLength, maxRuns = 4, 12
)

// example is a question whose topic is known.
type example struct {
	topic Topic
	text  string
}

// readExamples reads the files that match pattern: on each line a topic, a tab and a question.
func readExamples(dir fs.FS, pattern string, labels []Topic) ([]example, error) {
	names, err := fs.Glob(dir, pattern)
	if err != nil {
		return nil, err
	}
	var examples []example
	for _, name := range names {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			label, text, ok := strings.Cut(strings.TrimSpace(line), "\t")
			if !ok || !slices.Contains(labels, Topic(label)) {
				return nil, fmt.Errorf("%s: %q is not a topic, a tab and a question", name, line)
			}
			examples = append(examples, example{Topic(label), text})
		}
	}
	return examples, nil
}

// cues returns what two questions may have in common: words, their stems, pairs of
// stems, and runs of letters, which outlast slips and endings.
func (v *vocabulary) cues(words []word) []string {
	var cues, stems []string
	for _, w := range words {
		stem := v.stem(w)
		cues = append(cues, "="+w.typed, "*"+stem)
		for _, before := range stems[max(0, len(stems)-maxGap-1):] {
			cues = append(cues, before+" "+stem)
		}
		stems = append(stems, stem)
		if len(w.forms) == 0 {
			cues = append(cues, stranger, stranger)
		}
		padded := "<" + w.typed + ">"
		for i := range min(len(padded)-runLength+1, maxRuns) {
			cues = append(cues, padded[i:i+runLength])
		}
	}
	return cues
}

// stem returns the name of the words that w is like, or else its first letters.
func (v *vocabulary) stem(w word) string {
	for _, f := range w.forms {
		if name, ok := v.alike[f]; ok {
			return name
		}
	}
	if len(w.forms) == 0 {
		return stranger
	}
	letters := w.forms[0].letters
	return letters[:min(len(letters), stemLength)]
}
