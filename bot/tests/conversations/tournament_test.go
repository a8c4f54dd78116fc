package conversations

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/chat"
)

func TestATournamentsExportOpensInASpreadsheet(t *testing.T) {
	s := newCoreStage(t)
	as := func(who, name, text string) {
		ev := s.said(who, "club", text)
		ev.From.Name = name
		s.handle(ev)
	}
	const formula, turkish = `=SUM(1,"2")`, "Çağrı Işık"
	as("aylin", formula, "/tournament new kalah")
	as("aylin", formula, "/tournament join")
	as("bora", turkish, "/tournament join")
	as("aylin", formula, "/tournament start")
	as("aylin", formula, "/move c")
	as("aylin", formula, "/resign confirm")
	as("aylin", formula, "/draw")
	as("bora", turkish, "/draw")
	as("cem", "Cem", "/tournament export")
	showing := s.hall.Showing(placeOf("club").Chat)
	want := "\uFEFFround,south,north,result,record\r\n" +
		`1,"'=SUM(1,""2"")",Çağrı Işık,north,kalah c` + "\r\n" +
		`1,Çağrı Işık,"'=SUM(1,""2"")",draw,kalah` + "\r\n"
	if file := showing[len(showing)-1].File; file == nil || string(file.Data) != want {
		t.Errorf("got %+v, want %q", file, want)
	}
}

// The hall checks each message against the platforms' limits.
func TestAFullTournamentWithLongNamesFitsItsMessages(t *testing.T) {
	s := newCoreStage(t)
	s.say("aylin", "club", "/tournament new kalah 2 rounds 1 set 1m")
	for n := range 257 {
		ev := s.said(fmt.Sprint("player", n), "club", "/tournament join")
		ev.From.Name = strings.Repeat("𝔸", 30)
		_, err := s.Handle(t.Context(), ev)
		must(t, err)
	}
	s.wait(0)
	s.wantLast("club", "full, with 256 players")
	s.say("aylin", "club", "/tournament remove")
	s.press("aylin", "club", shown{}, chat.Button{Data: "tour:0:0:remove 1 252"})
	s.say("aylin", "club", "/tournament start")
	s.wantLast("club", "and 122 more")
	for range 2 {
		s.wait(time.Minute)
	}
	if got := s.screen("club"); !strings.Contains(got[len(got)-1].text, "It is over") {
		t.Errorf("the chat ends with %v", got[len(got)-1])
	}
}

func TestATournamentIsRunByNamedOptions(t *testing.T) {
	s := newCoreStage(t)
	for _, step := range []struct {
		who     string
		options map[string]string
		want    string
	}{
		{"aylin", map[string]string{"action": "new", "game": "kalah", "format": "swiss", "time": "12h", "rounds": "3", "sets": "3", "shuffle": "shuffle"}, "random layout"},
		{"aylin", map[string]string{"action": "set", "time": "2h", "rounds": "1", "sets": "5"}, "Best of 5"},
		{"bora", map[string]string{"action": "join"}, "1 player: Bora"},
		{"cem", map[string]string{"action": "join"}, "2 players"},
		{"aylin", map[string]string{"action": "start"}, "Round 1 of 1"},
		{"bora", map[string]string{"action": "place"}, "You are playing game 1"},
	} {
		s.handle(s.named(chat.MessageEvent, step.who, "/tournament", step.options))
		s.wait(0)
		if got := fmt.Sprint(s.screen("guild")); !strings.Contains(got, step.want) {
			t.Fatalf("after %v, %q is not in %s", step.options, step.want, got)
		}
	}
}

func TestNobodyGetsAMedalIfNoGameWasPlayed(t *testing.T) {
	s := newCoreStage(t)
	s.say("aylin", "club", "/tournament new")
	s.say("aylin", "club", "/tournament join")
	s.say("bora", "club", "/tournament join")
	// She leaves before the first round is paired.
	for _, text := range []string{"/tournament start", "/tournament leave confirm"} {
		_, err := s.Handle(t.Context(), s.said("aylin", "club", text))
		must(t, err)
	}
	s.wait(0)
	if got := fmt.Sprint(s.screen("club")); !strings.Contains(got, "It is over") || strings.Contains(got, "🥇") {
		t.Errorf("the chat shows %s", got)
	}
}
