package question

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"mancalabot/engine"
	"mancalabot/render"
)

func mustRead(tb testing.TB, dir fs.FS, glob string) []example {
	tb.Helper()
	examples, err := readExamples(dir, glob)
	if err != nil || len(examples) == 0 {
		tb.Fatalf("%d questions in %s: %v", len(examples), glob, err)
	}
	return examples
}

// mark returns how many questions were read rightly, and the others.
func mark(questions []example) (right int, unsure, wrong []string) {
	for _, q := range questions {
		switch read := Read(q.text); {
		case read.Sure && read.Topics[0] == q.topic.Usual(), !read.Sure && q.topic == offTopic:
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
		if _, err := readExamples(fstest.MapFS{"x.tsv": {Data: []byte(line)}}, "*.tsv"); err == nil {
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

func TestEveryTopicAnswersToItsNameAndLabels(t *testing.T) {
	for _, topic := range render.Topics() {
		names := []string{string(topic)}
		for _, v := range render.Voices() {
			names = append(names, v.TopicName(topic))
		}
		for _, name := range names {
			if read := Read(name); !read.Sure || read.Topics[0] != topic {
				t.Errorf("%q is read as %+v, want %s", name, read, topic)
			}
		}
	}
}

func TestATopicThatAGameLacksIsNeverItsAnswer(t *testing.T) {
	for _, rules := range engine.Rulesets() {
		for _, topic := range render.Topics() {
			if read := ReadFor(rules, string(topic)); !read.Sure || !render.HasTopic(rules, read.Topics[0]) {
				t.Errorf("%s: %s is read as %+v", rules, topic, read)
			}
		}
	}
}

func TestTheVocabularyNamesOnlyTopicsOfTheRulebooks(t *testing.T) {
	for _, terms := range loadedVocabulary().terms {
		for _, term := range terms {
			if !slices.Contains(render.Topics(), term.topic) {
				t.Fatalf("no rulebook has %q", term.topic)
			}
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

func BenchmarkTrain(b *testing.B) {
	examples := mustRead(b, files, "examples/*.tsv")
	for b.Loop() {
		train(loadedVocabulary(), examples)
	}
}
