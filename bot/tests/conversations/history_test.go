package conversations

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestHistoryPagesThroughEveryFinishedGameOnce(t *testing.T) {
	s := newCoreStage(t)
	var want []string
	for n := 1; n <= 25; n++ {
		s.say("aylin", "club", "/challenge @bora kalah")
		if n%5 == 0 {
			s.say("aylin", "club", "/cancel")
			continue
		}
		s.say("bora", "club", "/accept")
		s.say("bora", "club", "/resign confirm")
		s.wait(time.Hour)
		want = append([]string{fmt.Sprint("#", n)}, want...)
	}
	s.say("aylin", "private-aylin", "/games done")
	var got []string
	for pages := 1; ; pages++ {
		page := s.screen("private-aylin")[0]
		got = append(got, regexp.MustCompile(`#\d+`).FindAllString(page.text, -1)...)
		older, more := page.find("Older")
		if !more || pages == 3 {
			break
		}
		s.press("aylin", "private-aylin", page, older)
	}
	if strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("got %v, want %v", got, want)
	}
}
