package conversations

import (
	"strings"
	"testing"
)

func TestStudyPicksAmongRecords(t *testing.T) {
	const games = "[South \"Ama\"]\n1. F f\n\n[South \"Kofi\"]\n1. A a\n2. B\n\n[South \"Esi\"]\n1. A a\n2. A"
	s := newCore(t)
	for _, c := range []struct {
		text string
		want []string
	}{
		{"/study " + games, []string{"After move 2 of 2", "South is Ama", "record 1 of 3", "/study 2"}},
		{"/study 2\n" + games, []string{"After move 3 of 3", "South is Kofi", "record 2 of 3"}},
		{"/study 3\n" + games, []string{"line 10, move 3 (2. A)", "record 3 of 3", "/study 1"}},
		{"/study 4\n" + games, []string{"no record 4", "the last is 3"}},
		{"/study ```\noware F f\nB e\n```", []string{"After move 4 of 4"}},
		{"/study Ff\nBe", []string{"After move 2 of 2", "record 1 of 2"}},
	} {
		s.Say("aylin", "private-aylin", c.text)
		for _, want := range c.want {
			s.wantLast("private-aylin", want)
		}
	}
}

func TestAnOGNExportOpensInTheStudy(t *testing.T) {
	s := newCore(t)
	s.Say("bora", "club", "/challenge @aylin oware")
	s.Say("aylin", "club", "/accept")
	s.Say("aylin", "club", "/move f")
	s.Say("bora", "club", "/move a")
	s.Say("aylin", "club", "/export ogn")
	file := s.last("club").Core.File
	if file == nil || file.Name != "game-1.ogn" {
		t.Fatalf("got the file %+v", file)
	}
	s.Say("cem", "private-cem", "/study "+string(file.Data))
	got := s.Screen("private-cem")[0].Text
	if !strings.Contains(got, "After move 2 of 2") || !strings.Contains(got, "sowed A") || !strings.Contains(got, "South is Aylin, and North is Bora") {
		t.Errorf("got\n%s", got)
	}
}
