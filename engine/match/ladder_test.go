package match

import (
	"testing"

	"mancalabot/engine"
)

func endedAgainst(level Level, result engine.Result) Match {
	return ok(PlayComputer(aylin, engine.South, level, mangala, noon)).ended(PlayedOut, result, noon)
}

func TestTheLadderFollowsResults(t *testing.T) {
	const won, drew, lost = engine.SouthWins, engine.Draw, engine.NorthWins
	var l Ladder
	for i, step := range []struct {
		level                  Level
		result                 engine.Result
		offer, present, beaten Level
	}{
		{1, lost, 0, 1, 0},
		{1, lost, 0, 1, 0}, // there is none below
		{1, won, 2, 2, 1},
		{5, won, 6, 6, 5},
		{1, won, 2, 2, 5},
		{8, lost, 0, 2, 5}, // one try at the master changes nothing
		{8, lost, 7, 7, 5},
		{6, lost, 0, 7, 5},
		{6, drew, 0, 7, 5},
		{6, lost, 0, 7, 5},
		{6, lost, 5, 5, 5},
		{5, lost, 0, 5, 5},
		{4, lost, 0, 5, 5}, // the two must be to one level
		{8, won, 0, 8, 8},
	} {
		var offer Level
		if l, offer = l.After(endedAgainst(step.level, step.result)); offer != step.offer || l.Present() != step.present || l.Beaten != step.beaten {
			t.Errorf("game %d: offers %d, with %+v; want %+v", i+1, offer, l, step)
		}
	}
}

func TestAGameThatWasSetUpOrCutShortDoesNotCount(t *testing.T) {
	for record, want := range map[string]bool{
		"mangala a b":   true,
		"mangala a b =": false,
		"mangala 1,1,1,1,1,1,1/1,1,1,1,1,1,1/28:28/s =": true,
		"mangala 2,2,2,2,2,2,2/2,2,2,2,2,2,2/36:6/s =":  true,
		"mangala 2,2,2,2,2,2,2/2,2,2,2,2,2,2/35:7/s =":  false,
	} {
		m := endedAgainst(Master, engine.SouthWins)
		if err := m.Game.UnmarshalText([]byte(record)); err != nil {
			t.Fatal(err)
		}
		if m.Unplayed = false; m.CountsOnLadder() != want {
			t.Errorf("%s: want it to count: %t", record, want)
		}
		if m.SetPosition = true; m.CountsOnLadder() {
			t.Errorf("%s counts from a set position", record)
		}
	}
}

func TestAMatchOfSetsCountsOnce(t *testing.T) {
	m := endedAgainst(Hard, engine.Draw)
	if m.Sets, m.Unplayed = 3, false; m.CountsOnLadder() {
		t.Error("its first set counts")
	}
	m.Series = Series{Played: 2, Halves: [2]int{3, 1}}
	if l, offer := (Ladder{}).After(m); !m.CountsOnLadder() || l.Beaten != Hard || offer != Hard+1 {
		t.Errorf("a match that is won with a drawn set gives %+v, and offers %d", l, offer)
	}
}

func TestTheOfferedLevelKeepsTheSides(t *testing.T) {
	m := endedAgainst(Easy, engine.SouthWins)
	m.OfferedLevel = 2
	if next := ok(m.AtOfferedLevel(aylin, noon)); !next.Player(engine.South).Is(aylin) || next.ComputerLevel() != 2 || next.Stage != Playing {
		t.Errorf("the next game is %+v", next)
	}
}

func TestLevelsKeepTheirStoredWords(t *testing.T) {
	for word, want := range map[string]Level{"easy": 1, "level2": 2, "medium": 3, "level4": 4, "hard": 5, "level6": 6, "level7": 7, "master": 8} {
		var got Level
		if err := got.UnmarshalText([]byte(word)); err != nil || got != want || got.String() != word {
			t.Errorf("%s is level %d, %v", word, got, err)
		}
	}
}
