package question

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mancalabot/render"
)

// offTopic labels an example that must get no answer.
const offTopic render.Topic = "none"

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
