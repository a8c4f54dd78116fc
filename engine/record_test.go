package engine_test

import (
	"errors"
	"strings"
	"testing"

	"mancalabot/engine"
)

func TestOrdinaryVariationIsAccepted(t *testing.T) {
	for typed, want := range map[string]string{
		"\ufeffmangala a b\r\n":                     "mangala a b",
		"  MANGALA \t A\u00a0 B ":                   "mangala a b",
		"Mangala+EVEN+CHAİN+SİX":                    "mangala+six+chain+even",
		"mangala + chaın + si\u0307x+six a":         "mangala+six+chain a",
		"lamlameta+free+round L İ":                  "lamlameta+round+free l i",
		"lamlameta l ı":                             "lamlameta l i",
		"mangala 5,5,5,5,5,5,5/5,5,5,5,5,5,5/0:0/S": "mangala",
		"lamlameta 2, 2,X,X,X,X,X,X,X,X,X,X / 2,2,2,2,2,2,2,2,2,2,2,2 / 0 : 20 / S * A": "lamlameta 2,2,x,x,x,x,x,x,x,x,x,x/2,2,2,2,2,2,2,2,2,2,2,2/0:20/s* a",
	} {
		if got := parse(typed).String(); got != want {
			t.Errorf("%q was read as %q, want %q", typed, got, want)
		}
	}
}

func TestBadRecordsAreExplained(t *testing.T) {
	const (
		fives = "5,5,5,5,5,5,5"
		pairs = "2,2,2,2,2,2,2,2,2,2,2,2"
		zeros = "0,0,0,0,0,0,0,0,0,0,0,0"
	)
	for _, c := range []struct{ record, want string }{
		{" ", "no game is named; start with mangala, lamlameta, mangala-modern, kalah or oware"},
		{"chess a", `there is no game "chess"; choose mangala, lamlameta, mangala-modern, kalah or oware`},
		{"mangala+round", `mangala has no house rule "round"; choose six, chain or even`},
		{"mangala+", `no house rule ""`},
		{"mangala a g a", "move 3: cannot play a: that hole is empty; south can play b, c, d, e, f or g"},
		{"mangala+six g", "move 1: cannot play g: the board has no such hole"},
		{"mangala a 3", `move 2: "3" is not a move`},
		{"mangala abc", "single letters with spaces between"},
		{"mangala s", "no lot is due"},
		{"mangala " + strings.Repeat("ş", 1000), `ş..." is not a move`},
		{"lamlameta a", "south can play k or l"},
		{lotDue + " a", "move 2: cannot play a: a lot is due; write s or n"},
		{shortGame + " a", "move 6: cannot play a: the game is over"},

		{"mangala " + fives + "/" + fives + "/s", "has 3 parts; write four"},
		{"mangala 5,5/" + fives + "/0:0/s", "mangala has 7 holes a row, and south's row lists 2"},
		{"mangala " + fives + "/5,-5,5,5,5,5,5/0:0/s", `north's b: "-5" is not a number from 0 to 70`},
		{"mangala 261,5,5,5,5,5,5/" + fives + "/0:0/s", `"261" is not a number`},
		{"mangala 70,70,70,70,11,0,0/" + fives + "/0:0/s", "add up to 326 counters, and mangala has 70"},
		{"mangala " + fives + "/" + fives + "/0:18446744073709551616/s", "north's winnings: "},
		{"mangala " + fives + "/" + fives + "/0/s", "write south:north"},
		{"mangala " + fives + "/" + fives + "/0:1/s", "add up to 71 counters"},
		{"mangala " + fives + "/" + fives + "/0:0/w", `the side to move is "w"`},
		{"mangala " + fives + "/" + fives + "/0:0/s*", "mangala has no opening"},
		{"mangala " + fives + "/" + fives + "/0:0/-", "the rows have been taken"},
		{"mangala 5,5,5,5,5,5,x/" + fives + "/5:0/s", "mangala has no closed holes"},
		{"mangala 0,0,0,0,0,0,0/" + fives + "/35:0/s", "south is to move but has no legal move"},
		{"mangala 0,0,0,0,0,0,0/0,0,0,0,0,0,0/35:35/?", "? does not follow from winnings of 35:35"},
		{"lamlameta " + pairs + "/" + pairs + "/0:0/n", "north is to move but has no legal move"},
		{"lamlameta x,2,2,2,2,2,2,2,2,2,2,2/" + pairs + "/2:0/s*", "owner's right, column l"},
		{"lamlameta " + pairs + "/2,2,2,2,2,2,2,2,2,2,2,x/2:0/s*", "owner's right, column a"},
		{"lamlameta 2,2,2,2,2,2,2,2,2,2,2,x/x,2,2,2,2,2,2,2,2,2,2,2/2:2/s*", "both rows have closed holes"},
		{"lamlameta x,x,x,x,x,x,x,x,x,x,x,x/" + pairs + "/0:24/n*", "all south's holes are closed"},
		{"lamlameta 0,2,2,2,2,2,2,2,2,2,2,2/" + pairs + "/2:0/s*", "needs a pair in every open hole"},
		{"lamlameta " + zeros + "/" + zeros + "/24:24/?", "? does not follow"},
		{"lamlameta " + zeros + "/" + zeros + "/20:28/-", "- does not follow"},
	} {
		g, err := engine.ParseRecord(c.record)
		if err == nil || !strings.Contains(err.Error(), c.want) || !g.IsZero() {
			t.Errorf("%.80s\n got %v\nwant %s", c.record, err, c.want)
		}
	}
}

func TestARecordsIllegalMoveCanBeUnwrapped(t *testing.T) {
	_, err := engine.ParseRecord("lamlameta a")
	if illegal, ok := errors.AsType[*engine.IllegalMove](err); !ok || illegal.Reason != engine.NotOpeningHole {
		t.Errorf("got %v", err)
	}
}

// Whatever is accepted is written back faithfully and can be played on.
func FuzzParseRecord(f *testing.F) {
	for _, game := range readGames(f, "testdata/edges.jsonl") {
		f.Add(game.Record)
	}
	f.Add("\ufeffMangala + SİX a\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		g, err := engine.ParseRecord(text)
		if err != nil {
			if message := err.Error(); len(message) > 600 || strings.ContainsAny(message, "\r\n") {
				t.Fatalf("the error is not one short line: %q", message)
			}
			return
		}
		if again := parse(g.String()); again != g {
			t.Fatalf("%v was read back as %v", g, again)
		}
		r, p := g.Ruleset(), g.Position()
		if halted := p.Phase() == engine.LotDue || p.Phase() == engine.Over; halted != (r.Moves(p) == 0) {
			t.Fatalf("%v has %d moves", p, r.Moves(p).Len())
		}
		for m := range r.Moves(p).All() {
			var tr engine.Trace
			if after := r.Play(p, m, &tr); tableOf(after).total() != r.Counters() {
				t.Fatalf("%v %v loses counters: %v", p, m, after)
			}
			if err := checkTrace(tr); err != nil {
				t.Fatal(err)
			}
		}
	})
}
