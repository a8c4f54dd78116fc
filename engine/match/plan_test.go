package match

import (
	"errors"
	"testing"

	"mancalabot/engine"
)

func movesOf(letters string) (line []engine.Move) {
	for _, letter := range letters {
		line = append(line, engine.Move(letter-'a'))
	}
	return line
}

func kalahBetweenTwo(t *testing.T) Match {
	rules, err := engine.ParseRuleset("kalah")
	if err != nil {
		t.Fatal(err)
	}
	return Pair(first, second, rules, Terms{}, setsBegan)
}

func TestALineReplacesThoseThatItContradicts(t *testing.T) {
	m := kalahBetweenTwo(t)
	for _, c := range []struct {
		line string
		want Plans
		err  error
	}{
		{"aa", "aa", nil},
		{"ba", "aa ba", nil},
		{"ab", "ba ab", nil},
		// C gives south another move, and north's D another to north.
		{"cada", "ba ab cada", nil},
		{"cad", "ba ab cada", nil},
		{"abdf", "ba cada abdf", nil},
		{"ca", "ba cada abdf", ErrPlanNoReply},
		{"", "ba cada abdf", ErrPlanNoReply},
	} {
		var err error
		if m, err = m.Plan(second, m.Rev, movesOf(c.line)); m.Seats[engine.North].Plans != c.want || !errors.Is(err, c.err) {
			t.Fatalf("%s: got %q and %v, want %q and %v", c.line, m.Seats[engine.North].Plans, err, c.want, c.err)
		}
	}
	if _, err := m.Plan(first, m.Rev, movesOf("a")); !errors.Is(err, ErrPlanOwnTurn) {
		t.Errorf("the mover's plan: %v", err)
	}
}

func TestAMoveComesWithAPlanOrNotAtAll(t *testing.T) {
	m := kalahBetweenTwo(t)
	for line, want := range map[string]error{"c": ErrPlanOwnTurn, "ca": ErrPlanNoReply, "caa": ErrPlanNoReply} {
		if got, err := m.MoveAndPlan(first, m.Rev, movesOf(line), 0, setsBegan); !errors.Is(err, want) || got.Game != m.Game {
			t.Errorf("%s: got %v and %v, want %v", line, got.Game, err, want)
		}
	}
	if _, err := m.MoveAndPlan(first, m.Rev+1, movesOf("caab"), 0, setsBegan); !errors.Is(err, ErrStale) {
		t.Errorf("from another revision: %v", err)
	}
	got, err := m.MoveAndPlan(first, m.Rev, movesOf("caab"), 0, setsBegan)
	if err != nil || got.Game.String() != "kalah c a" || got.Seats[engine.South].Plans != "ab" {
		t.Errorf("got %v with the plans %q, and %v", got.Game, got.Seats[engine.South].Plans, err)
	}
}

func TestPlansAreDroppedWhenTheGameLeavesThem(t *testing.T) {
	planned, _ := kalahBetweenTwo(t).Plan(second, 1, movesOf("aabb"))
	move := func(m Match, hole engine.Move) Match {
		m, err := m.Move(first, m.Rev, hole, 0, setsBegan)
		if err != nil {
			t.Fatal(err)
		}
		m, _ = m.PlayPlanned(0, setsBegan)
		return m
	}
	followed := move(planned, 0)
	if followed.Game.String() != "kalah a a" || followed.Seats[engine.North].Plans != "bb" {
		t.Fatalf("got %v with the plans %q", followed.Game, followed.Seats[engine.North].Plans)
	}
	undone, _ := followed.Propose(first, followed.Rev, Undo, 0, setsBegan)
	undone, _ = undone.Agree(second, undone.Rev, Undo, 0, setsBegan)
	resigned, _ := followed.Resign(first, followed.Rev, setsBegan)
	offered, _ := planned.Propose(first, planned.Rev, Draw, 0, setsBegan)
	for name, c := range map[string]struct {
		Match
		moves int
	}{"another move": {move(planned, 1), 1}, "undo": {undone, 0}, "the end": {resigned, 2}, "an offer": {move(offered, 0), 1}} {
		if c.Seats[engine.North].Plans != "" || c.Game.Len() != c.moves {
			t.Errorf("after %s: %v with the plans %q", name, c.Game, c.Seats[engine.North].Plans)
		}
	}
}
