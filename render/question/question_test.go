package question

import (
	"os"
	"strings"
	"testing"
)

// offTopic labels a question that must get no answer.
const offTopic = "none"

// mark returns how many questions of a file were read rightly, and the others.
func mark(t *testing.T, name string) (right int, unsure, wrong []string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		want, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		switch read := Read(text); {
		case read.Sure && read.Topics[0] == Topic(want), !read.Sure && want == offTopic:
			right++
		case read.Sure:
			wrong = append(wrong, text+": "+string(read.Topics[0])+", not "+want)
		default:
			unsure = append(unsure, text)
		}
	}
	return right, unsure, wrong
}

func TestTuningQuestions(t *testing.T) {
	if right, unsure, wrong := mark(t, "tuning.tsv"); right == 0 || len(unsure)+len(wrong) > 0 {
		t.Errorf("%d right\nunsure: %q\nwrong: %q", right, unsure, wrong)
	}
}

// The misses are not shown: whoever tunes to them spoils the measure.
func TestHeldOutQuestions(t *testing.T) {
	right, unsure, wrong := mark(t, "held_out.tsv")
	t.Logf("%d right, %d unsure, %d wrong", right, len(unsure), len(wrong))
	if right < 117 || len(wrong) > 10 {
		t.Error("worse than the score in docs/learning.md")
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
	for b.Loop() {
		Read("why can't I start from a hole with two countres in it?")
	}
}
