package conversations

import (
	"strings"
	"testing"
)

func TestStudyPicksAmongRecords(t *testing.T) {
	const games = "[South \"Ama\"]\n1. F f\n\n[South \"Kofi\"]\n1. A a\n2. B\n\n[South \"Esi\"]\n1. A a\n2. A"
	s := newCoreStage(t)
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
		s.say("aylin", "private-aylin", c.text)
		screen := s.screen("private-aylin")
		for _, want := range c.want {
			if got := screen[len(screen)-1].text; !strings.Contains(got, want) {
				t.Errorf("%q: no %q in\n%s", c.text, want, got)
			}
		}
	}
}

func TestAnOGNExportOpensInTheStudy(t *testing.T) {
	s := newCoreStage(t)
	s.say("bora", "club", "/challenge @aylin oware")
	s.say("aylin", "club", "/accept")
	s.say("aylin", "club", "/move f")
	s.say("bora", "club", "/move a")
	s.say("aylin", "club", "/export ogn")
	showing := s.hall.Showing(placeOf("club").Chat)
	file := showing[len(showing)-1].File
	if file == nil || file.Name != "game-1.ogn" {
		t.Fatalf("got the file %+v", file)
	}
	s.say("cem", "private-cem", "/study "+string(file.Data))
	got := s.screen("private-cem")[0].text
	if !strings.Contains(got, "After move 2 of 2") || !strings.Contains(got, "sowed A") || !strings.Contains(got, "South is Aylin, and North is Bora") {
		t.Errorf("got\n%s", got)
	}
}
