package press

import (
	"fmt"
	"testing"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

func FuzzButtonData(f *testing.F) {
	for _, seed := range []string{"m:12:7:c", "rules:0:0:lamlameta+round", "m:-1:0:", "m:1:01:a", ":::", "m:1:2:a:b", "play:0:0:kalah hard second"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		d, ok := Parse(data)
		if again, _ := Parse(d.String()); ok && (again != d || d.Rev < 0) {
			t.Fatalf("%q reads as %+v, then as %+v", data, d, again)
		}
		p, _ := ParseProposal(d.Arg)
		if again, err := ParseProposal(p.String()); again != p || err != nil {
			t.Fatalf("%q reads as %+v, then as %+v, %v", d.Arg, p, again, err)
		}
		g, _ := ParseComputerGame(d.Arg)
		if again, err := ParseComputerGame(g.String()); again != g || err != nil {
			t.Fatalf("%q reads as %+v, then as %+v, %v", d.Arg, g, again, err)
		}
	})
}

func TestProposalsAreReadInEveryReleasedForm(t *testing.T) {
	for arg, want := range map[string]string{
		"":                              " 0s false <nil>",
		" 12h0m0s":                      " 12h0m0s false <nil>",
		"lamlameta+round 12h0m0s hints": "lamlameta+round 12h0m0s true <nil>",
		"kalah  72h0m0s hints":          "kalah 72h0m0s true <nil>",
		"kalah 1s":                      " 0s false unknown word 1s",
		"kalah 1m+1s":                   " 0s false unknown word 1m+1s",
		"kalha":                         " 0s false unknown word kalha",
	} {
		p, err := ParseProposal(arg)
		if got := fmt.Sprintf("%v %v %v %v", p.Rules, p.Terms.PerMove, p.Terms.Hints, err); got != want {
			t.Errorf("%q: got %q, want %q", arg, got, want)
		}
	}
}

func TestAProposalReadsBackAsItWas(t *testing.T) {
	clocks := []match.Clock{{}, {PerMove: 90 * time.Minute}, {Bank: 5 * time.Minute}, {Bank: 72 * time.Hour, Increment: 61 * time.Second}}
	for _, clock := range clocks {
		for _, order := range []match.Order{"", match.First, match.Second, match.ByLot} {
			for bits := range 32 {
				p := Proposal{Rules: engine.Games()[bits%2], PickingTerms: bits&1 != 0, Terms: match.Terms{
					Clock: clock, Order: order, Hints: bits&2 != 0, Shuffle: bits&4 != 0, Unrated: bits&8 != 0, Sets: bits / 16 * 3,
				}}
				if got, err := ParseProposal(p.String()); got != p || err != nil {
					t.Errorf("%q: got %+v, %v", p, got, err)
				}
			}
		}
	}
}
