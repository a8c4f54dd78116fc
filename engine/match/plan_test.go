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

func TestALineReplacesThoseThatItContradicts(t *testing.T) {
	m := playing("kalah")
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
		if m, err = m.Plan(bora, m.Rev, movesOf(c.line)); m.Seats[engine.North].Plans != c.want || !errors.Is(err, c.err) {
			t.Fatalf("%s: got %q and %v, want %q and %v", c.line, m.Seats[engine.North].Plans, err, c.want, c.err)
		}
	}
	if _, err := m.Plan(aylin, m.Rev, movesOf("a")); !errors.Is(err, ErrPlanOwnTurn) {
		t.Errorf("the mover's plan: %v", err)
	}
}

func TestAMoveComesWithAPlanOrNotAtAll(t *testing.T) {
	m := playing("kalah")
	for line, want := range map[string]error{"c": ErrPlanOwnTurn, "ca": ErrPlanNoReply, "caa": ErrPlanNoReply} {
		if got, err := m.MoveAndPlan(aylin, m.Rev, movesOf(line), 0, noon); !errors.Is(err, want) || got.Game != m.Game {
			t.Errorf("%s: got %v and %v, want %v", line, got.Game, err, want)
		}
	}
	if _, err := m.MoveAndPlan(aylin, m.Rev+1, movesOf("caab"), 0, noon); !errors.Is(err, ErrStale) {
		t.Errorf("from another revision: %v", err)
	}
	got, err := m.MoveAndPlan(aylin, m.Rev, movesOf("caab"), 0, noon)
	if err != nil || got.Game.String() != "kalah c a" || got.Seats[engine.South].Plans != "ab" {
		t.Errorf("got %v with the plans %q, and %v", got.Game, got.Seats[engine.South].Plans, err)
	}
}

func TestPlansAreDroppedWhenTheGameLeavesThem(t *testing.T) {
	start := playing("kalah")
	planned := ok(start.Plan(bora, start.Rev, movesOf("aabb")))
	exchange := func(m Match, letter byte) Match {
		m, _ = move(m, letter, noon).PlayPlanned(0, noon)
		return m
	}
	followed := exchange(planned, 'a')
	if followed.Game.String() != "kalah a a" || followed.Seats[engine.North].Plans != "bb" {
		t.Fatalf("got %v with the plans %q", followed.Game, followed.Seats[engine.North].Plans)
	}
	undone := strike(followed, Undo)
	resigned := ok(followed.Resign(aylin, followed.Rev, noon))
	offered := ok(propose(planned, aylin, Draw))
	for name, c := range map[string]struct {
		Match
		moves int
	}{"another move": {exchange(planned, 'b'), 1}, "undo": {undone, 0}, "the end": {resigned, 2}, "an offer": {exchange(offered, 'a'), 1}} {
		if c.Seats[engine.North].Plans != "" || c.Game.Len() != c.moves {
			t.Errorf("after %s: %v with the plans %q", name, c.Game, c.Seats[engine.North].Plans)
		}
	}
}
