package question

import (
	"cmp"
	"io/fs"
	"testing"
	"testing/fstest"
)

func mustRead(tb testing.TB, dir fs.FS, pattern string) []example {
	tb.Helper()
	examples, err := readExamples(dir, pattern, loadedVocabulary().labels())
	if err != nil || len(examples) == 0 {
		tb.Fatalf("%d questions in %s: %v", len(examples), pattern, err)
	}
	return examples
}

// mark returns how many questions were read rightly, and the others.
func mark(questions []example) (right int, unsure, wrong []string) {
	for _, q := range questions {
		switch read := Read(q.text); {
		case read.Sure && read.Topics[0] == cmp.Or(situations[q.topic], q.topic), !read.Sure && q.topic == offTopic:
			right++
		case read.Sure:
			wrong = append(wrong, q.text+": "+string(read.Topics[0])+", not "+string(q.topic))
		default:
			unsure = append(unsure, q.text+": "+string(q.topic))
		}
	}
	return right, unsure, wrong
}

// A few examples fit two topics, so not all can be right.
func TestExampleQuestions(t *testing.T) {
	examples := mustRead(t, files, "examples/*.tsv")
	right, unsure, wrong := mark(examples)
	t.Logf("%d right\nunsure: %q\nwrong: %q", right, unsure, wrong)
	if right*100 < len(examples)*97 {
		t.Error("under 97% of the examples are read rightly")
	}
}

func TestABadExampleIsRefused(t *testing.T) {
	for _, line := range []string{"capture how?", "captrue\thow?", "capture\t"} {
		if _, err := readExamples(fstest.MapFS{"x.tsv": {Data: []byte(line)}}, "*.tsv", loadedVocabulary().labels()); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}

func TestUnclearWordsAreNotAnswered(t *testing.T) {
	for _, text := range []string{"", "?", "why?", "mangala", "mangala even", "zxcv qwop asdk?", "why can't I play D?"} {
		if read := Read(text); read.Sure {
			t.Errorf("%q: got %+v", text, read)
		}
	}
}

func TestEveryTopicAnswersToItsName(t *testing.T) {
	for _, topic := range Topics() {
		if read := Read(string(topic)); !read.Sure || read.Topics[0] != topic {
			t.Errorf("%s: got %+v", topic, read)
		}
	}
}

func TestATieIsNotAnswered(t *testing.T) {
	if read := Read("captures or rounds?"); read.Sure || len(read.Topics) != 2 || !read.Asks {
		t.Errorf("got %+v", read)
	}
}

func BenchmarkRead(b *testing.B) {
	trainedClassifier()
	for b.Loop() {
		Read("why can't I start from a hole with two countres in it?")
	}
}

func BenchmarkStudy(b *testing.B) {
	examples := mustRead(b, files, "examples/*.tsv")
	for b.Loop() {
		train(loadedVocabulary(), examples)
	}
}
