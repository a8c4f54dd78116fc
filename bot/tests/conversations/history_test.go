package conversations

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestHistoryPagesThroughEveryFinishedGameOnce(t *testing.T) {
	s := newCore(t)
	var want []string
	for n := 1; n <= 25; n++ {
		s.Say("aylin", "club", "/challenge @bora kalah")
		if n%5 == 0 {
			s.Say("aylin", "club", "/cancel")
			continue
		}
		s.Say("bora", "club", "/accept")
		s.Say("bora", "club", "/resign confirm")
		s.Wait(time.Hour)
		want = append([]string{fmt.Sprint("#", n)}, want...)
	}
	s.Say("aylin", "private-aylin", "/games done")
	var got []string
	for pages := 1; ; pages++ {
		page := s.Screen("private-aylin")[0]
		got = append(got, regexp.MustCompile(`#\d+`).FindAllString(page.Text, -1)...)
		older, more := page.Button("Older")
		if !more || pages == 3 {
			break
		}
		s.Press("aylin", page, older.Data)
	}
	if strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("got %v, want %v", got, want)
	}
}
