package question

import (
	"slices"
	"testing"
	"testing/fstest"

	"mancalabot/engine"
	"mancalabot/render"
)

func allExamples(tb testing.TB) []example {
	examples, err := readExamples(files, "examples/*.tsv")
	if err != nil || len(examples) == 0 {
		tb.Fatalf("%d examples: %v", len(examples), err)
	}
	return examples
}

// A few examples fit two topics, so not all can be right.
func TestExampleQuestions(t *testing.T) {
	examples, right := allExamples(t), 0
	for _, e := range examples {
		if read := Read(e.text); read.Sure && read.Topics[0] == e.topic.Usual() || !read.Sure && e.topic == offTopic {
			right++
		} else {
			t.Logf("%q is read as %+v, want %s", e.text, read, e.topic)
		}
	}
	if right*100 < len(examples)*97 {
		t.Errorf("%d of %d examples are read rightly, which is under 97%%", right, len(examples))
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
	examples := allExamples(b)
	for b.Loop() {
		train(loadedVocabulary(), examples)
	}
}
