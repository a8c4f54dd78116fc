//go:build !race

package search

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/search/endings"
)

// forCircling runs test for every ruleset that has circles, with a searcher whose small table is built.
func forCircling(t *testing.T, test func(*testing.T, engine.Ruleset, *Searcher, *rand.Rand)) {
	for _, rules := range engine.Rulesets() {
		if _, ok := endings.UsualReach(rules); ok {
			t.Run(rules.String(), func(t *testing.T) { test(t, rules, searcherWithTable(t, rules), rand.New(rand.NewPCG(1, 2))) })
		}
	}
}

// smallEnding returns a position within the small table or up to beyond counters outside it.
func smallEnding(rules engine.Ruleset, beyond int, random *rand.Rand) engine.Game {
	counters := 1 + random.IntN(smallReach[rules.Name()].Counters+beyond)
	if rules.HasPairs() {
		counters += counters % 2
	}
	g := scattered(rules, counters, random)
	// Oware's margin depends on the winnings, so they are divided in every way.
	fields := strings.Split(g.String(), "/")
	south := rules.Counters()/2 - random.IntN(counters+1)
	fields[2] = strconv.Itoa(south) + ":" + strconv.Itoa(rules.Counters()-counters-south)
	return parse(strings.Join(fields, "/"))
}

// samples is larger for Oware, where most of the circles are.
func samples(rules engine.Ruleset) int {
	if rules.Name() == "oware" {
		return 150
	}
	return 15
}

// refereed is plain alpha-beta through [engine.Game], which alone judges the stalemates.
// It gives up when it has played its moves.
type refereed struct{ moves int }

func (r *refereed) lead(g engine.Game, side engine.Side, alpha, beta int) int {
	switch p := g.Position(); {
	case p.Phase() != engine.Playing:
		return p.Lead(side)
	case p.Turn() != side:
		return -r.lead(g, side.Other(), -beta, -alpha)
	}
	for _, m := range g.LegalMoves() {
		if r.moves--; r.moves < 0 || alpha >= beta {
			break
		}
		alpha = max(alpha, r.lead(must(g.Play(m)), side, alpha, beta))
	}
	return alpha
}

func trueLead(g engine.Game, side engine.Side) (int, bool) {
	r := refereed{moves: 300}
	return r.lead(g, side, -math.MaxInt8, math.MaxInt8), r.moves >= 0
}

func TestTableBoundsHold(t *testing.T) {
	forCircling(t, func(t *testing.T, rules engine.Ruleset, s *Searcher, random *rand.Rand) {
		checked := 0
		for range samples(rules) {
			g := smallEnding(rules, 0, random)
			p := g.Position()
			e, ok := s.Tables.ending(rules).table.Probe(p)
			if !ok || e.Estimate < e.Low || e.Estimate > e.High {
				t.Fatalf("%v: entry %+v, found %v", g, e, ok)
			}
			if lead, ok := trueLead(g, p.Turn()); ok {
				checked++
				if gain := lead - p.WonLead(p.Turn()); gain < int(e.Low) || gain > int(e.High) {
					t.Errorf("%v: the gain is %d, and the entry %+v", g, gain, e)
				}
			}
		}
		if checked < samples(rules)/10 {
			t.Errorf("only %d positions were checked", checked)
		}
	})
}

func TestExactWithTablesIsTrueAfterAnyMoves(t *testing.T) {
	forCircling(t, func(t *testing.T, rules engine.Ruleset, s *Searcher, random *rand.Rand) {
		checked := 0
		for i := range samples(rules) {
			g := smallEnding(rules, 2, random)
			if i%3 != 0 {
				// Stop at, or a little short of, the last quiet move before a stalemate.
				g = drifted(g, random)
				g = g.Rewind(g.Len() - random.IntN(4))
			}
			mover := g.Position().Turn()
			for _, c := range must(s.Rank(t.Context(), g, Limits{Nodes: 500})) {
				if !c.Exact {
					continue
				}
				if lead, ok := trueLead(must(g.Play(c.Move)), mover); ok {
					checked++
					if float64(lead) != c.Score {
						t.Errorf("%v: %+v, but the lead is %d", g, c, lead)
					}
				}
			}
		}
		if checked < samples(rules)/10 {
			t.Errorf("only %d moves were checked", checked)
		}
	})
}

// A search of one move sees no stalemate coming, so only the table's move can make progress.
func TestWonEndingsAreConverted(t *testing.T) {
	forCircling(t, func(t *testing.T, rules engine.Ruleset, s *Searcher, random *rand.Rand) {
		won := 0
		for range 2 * samples(rules) {
			g := smallEnding(rules, 0, random)
			side := g.Position().Turn()
			e, _ := s.Tables.ending(rules).table.Probe(g.Position())
			promised := int(e.Low) + g.Position().WonLead(side)
			if promised <= 0 {
				continue
			}
			for won++; g.Position().Phase() == engine.Playing; {
				g = must(g.Play(must(s.Best(t.Context(), g, Limits{Depth: 1})).Move))
			}
			if lead := g.Position().Lead(side); lead < promised {
				t.Errorf("%v ends with a lead of %d for %v, who was sure of %d", g, lead, side, promised)
			}
		}
		if won < samples(rules)/5 {
			t.Errorf("only %d endings were won", won)
		}
	})
}

func TestTablesLeaveOutWhatTheyDoNotHold(t *testing.T) {
	for _, record := range []string{
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,x/1,0,0,0,0,0,0,0,0,0,0,0/20:26/s",
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/x,0,0,0,0,0,0,0,0,0,0,1/26:20/s",
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/23:24/s",
		"oware 1,0,0,0,0,0/1,0,0,0,0,0/30:16/s",
		"oware 1,0,0,0,0,0/1,0,0,0,0,1/23:22/s",
	} {
		g := parse(record)
		table := endings.New(g.Ruleset(), endings.Reach{Counters: 2, ByWinnings: min(2, smallReach[g.Ruleset().Name()].ByWinnings)})
		if err := table.Build(t.Context(), func() {}); err != nil {
			t.Fatal(err)
		}
		if e, ok := table.Probe(g.Position()); ok {
			t.Errorf("%s has the entry %+v", record, e)
		}
	}
}

// searcherWithTable returns a searcher whose small table for rules is built.
func searcherWithTable(t *testing.T, rules engine.Ruleset) *Searcher {
	s := New(1)
	s.Tables = smallTables(t)
	if err := s.Tables.Build(t.Context(), rules); err != nil {
		t.Fatal(err)
	}
	return s
}
