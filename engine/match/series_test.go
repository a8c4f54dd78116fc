package match

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"mancalabot/engine"
)

func TestAMatchOfSetsStopsOnceItIsDecided(t *testing.T) {
	// Each letter is a set that the first player wins, draws or loses.
	for results, want := range map[string][2]int{"www": {6, 0}, "wlwlw": {6, 4}, "wwdd": {6, 2}, "wlddd": {5, 5}, "llwl": {2, 6}} {
		m := Pair(aylin, bora, mangala, Terms{Sets: 5}, noon)
		for i, result := range results {
			if i > 0 {
				m = m.NextSet(noon)
			}
			if m.Awaits(aylin) != (i%2 == 0) {
				t.Errorf("%s: the wrong player begins set %d", results, i+1)
			}
			m, _ = m.Propose(aylin, m.Rev, Draw, 0, noon)
			switch result {
			case 'w':
				m, _ = m.Resign(bora, m.Rev, noon)
			case 'l':
				m, _ = m.Resign(aylin, m.Rev, noon)
			default:
				m, _ = m.Agree(bora, m.Rev, Draw, 0, noon)
			}
			if m.HasNextSet() != (i < len(results)-1) {
				t.Fatalf("%s: after set %d, another follows: %v", results, i+1, m.HasNextSet())
			}
		}
		side, _ := m.SideOf(aylin)
		if got := [2]int{m.SetScore()[side], m.SetScore()[side.Other()]}; got != want {
			t.Errorf("%s: got %v half points, want %v", results, got, want)
		}
	}
}

func TestShuffledSetsComeInPairsAndAreFair(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1)).IntN
	for _, rules := range engine.Rulesets() {
		m := Pair(aylin, bora, rules, Terms{Sets: 5, Shuffle: true}, noon).Shuffled(random)
		if (m.Game != engine.NewGame(rules)) != CanShuffle(rules) {
			t.Fatalf("%v starts as %v", rules, m.Game)
		}
		p := m.Game.Position()
		for column := range p.Columns() {
			south := p.Count(engine.Hole{Side: engine.South, Column: column})
			if north := p.Count(engine.Hole{Side: engine.North, Column: p.Columns() - 1 - column}); south != north || south == 0 {
				t.Errorf("%v is unfair or has an empty hole", m.Game)
			}
		}
		two := m.NextSet(noon).Shuffled(random)
		if three := two.NextSet(noon).Shuffled(random); two.Game != m.Game || CanShuffle(rules) && three.Game == m.Game {
			t.Errorf("the sets start as %v, %v and %v", m.Game, two.Game, three.Game)
		}
	}
}

func TestATournamentGameIsForfeitedByItselfAndNeverUndone(t *testing.T) {
	m := Pair(aylin, bora, mangala, Terms{Sets: 2, Clock: Clock{PerMove: time.Hour}}, noon)
	m.Tournament = 1
	_, abort := m.Abort(aylin, true, noon)
	m, _ = m.Move(aylin, m.Rev, 0, 0, noon)
	if _, undo := m.Propose(aylin, m.Rev, Undo, 0, noon); !errors.Is(undo, ErrInTournament) || !errors.Is(abort, ErrInTournament) {
		t.Errorf("undo: %v; abort: %v", undo, abort)
	}
	if m, _ = m.RunTimers(noon.Add(time.Hour)); m.Ending != TimedOut || m.Result != engine.SouthWins || m.HasNextSet() {
		t.Errorf("got %s, %v, and another set: %v", m.Ending, m.Result, m.HasNextSet())
	}
}
