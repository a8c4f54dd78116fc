package phrase

import (
	"cmp"
	"flag"
	"os"
	"strings"
	"testing"
)

var labelled = flag.String("phrases", "", "score this file of label<TAB>text lines, in place of testdata/phrases.tsv")

// sameAnswer gives one name to the labels that a private chat answers alike.
var sameAnswer = map[Intent]Intent{"challenge": "invite", "rules": Question, "start": Greet, Bye: Thanks}

// right reports whether a decision is sure and is the label's. Off topic, it must be no command.
func right(label, got Intent) bool {
	if label == None {
		return got == None || got == Question
	}
	return cmp.Or(sameAnswer[label], label) == cmp.Or(sameAnswer[got], got)
}

// TestScore requires every line of testdata/phrases.tsv, on which the examples were tuned. Another file is only scored.
func TestScore(t *testing.T) {
	data, err := os.ReadFile(cmp.Or(*labelled, "testdata/phrases.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	report := t.Errorf
	if *labelled != "" {
		report = t.Logf
	}
	var total, good, wrongCommand int
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		label, text, ok := strings.Cut(line, "\t")
		if !ok {
			t.Fatalf("no tab in %q", line)
		}
		total++
		d := Decide(text)
		if right(Intent(label), d.Intent) {
			good++
			continue
		}
		if d.Intent != None && d.Intent != Question {
			wrongCommand++
		}
		report("%q: got %s %v %v, want %s", text, d.Intent, d.Likely, d.Unknown, label)
	}
	if total == 0 {
		t.Fatal("no phrases")
	}
	t.Logf("%d of %d right (%.1f%%); %d taken for another phrase", good, total, 100*float64(good)/float64(total), wrongCommand)
}
