package conversations

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"mancalabot/bot/bottest"
)

func TestATournamentsExportOpensInASpreadsheet(t *testing.T) {
	s := newCore(t)
	as := func(who, name, text string) {
		ev := s.Said(who, "club", text)
		ev.From.Name = name
		s.Deliver(ev)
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
	want := "\uFEFFround,south,north,result,record\r\n" +
		`1,"'=SUM(1,""2"")",Çağrı Işık,north,kalah c` + "\r\n" +
		`1,Çağrı Işık,"'=SUM(1,""2"")",draw,kalah` + "\r\n"
	if file := s.last("club").Core.File; file == nil || string(file.Data) != want {
		t.Errorf("got %+v, want %q", file, want)
	}
}

// The hall checks each message against the platforms' limits.
func TestAFullTournamentWithLongNamesFitsItsMessages(t *testing.T) {
	s := newCore(t)
	s.Say("aylin", "club", "/tournament new kalah 2 rounds 1 set 1m")
	for n := range 257 {
		ev := s.Said(fmt.Sprint("player", n), "club", "/tournament join")
		ev.From.Name = strings.Repeat("𝔸", 30)
		s.Handle(ev)
	}
	s.Wait(0)
	s.wantLast("club", "full, with 256 players")
	s.Say("aylin", "club", "/tournament remove")
	s.Press("aylin", bottest.Message{Room: "club"}, "tour:0:0:remove 1 252")
	s.Say("aylin", "club", "/tournament start")
	s.wantLast("club", "and 123 more")
	for range 2 {
		s.Wait(time.Minute)
	}
	s.wantLast("club", "It is over")
}

func TestATournamentIsRunByNamedOptions(t *testing.T) {
	s := newCore(t)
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
		s.Deliver(s.named(step.who, "/tournament", step.options))
		s.Wait(0)
		if got := fmt.Sprint(s.Screen("guild")); !strings.Contains(got, step.want) {
			t.Fatalf("after %v, %q is not in %s", step.options, step.want, got)
		}
	}
}

func TestNobodyGetsAMedalIfNoGameWasPlayed(t *testing.T) {
	newCore(t).Play(`
		aylin: /tournament new
		aylin: /tournament join
		bora: /tournament join
		# She leaves before the first round is paired.
		aylin has just said /tournament start
		aylin has just said /tournament leave confirm
		wait 0s
		see It is over
		showing 0 🥇`)
}

func TestLongListsOfAClubArePaged(t *testing.T) {
	s := newCore(t)
	for n := range 10 {
		first, second := fmt.Sprint("first", n), fmt.Sprint("second", n)
		s.Say(first, "club", "/tournament new kalah 1 set")
		for _, who := range []string{first, second} {
			s.Say(who, "club", "/tournament join")
		}
		s.Say(first, "club", "/tournament start")
		s.Say(first, "club", "/move a")
		s.Say(second, "club", "/move a")
		s.Say(second, "club", "/resign confirm")
	}
	s.Play(`
		aylin: /tournament list
		see 10 · Kalah
		miss 2 · Kalah
		aylin presses Older
		see 1 · Kalah · 2 March 2026 · 🥇 First0
		aylin presses Season table
		see Season 1 · 10 tournaments
		see Page 1 of 2
		aylin presses Next
		see 11. Second9 1
		aylin: /stats
		miss Second
		aylin presses Everybody
		see 15. Second4 1338? · 0–0–1
		aylin presses Next
		see 20. Second9
		aylin: /games all
		aylin presses Finished games here
		see #10 Kalah: First9 beat Second9
		aylin presses Older
		see #1 Kalah
		aylin presses #1
		see [Study it]
		wait 61d
		aylin: /stats all
		see 1. First0 1662? · 1–0–0 💤`)
}
