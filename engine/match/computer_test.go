package match_test

import (
	"errors"
	"testing"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

func TestAGameAgainstTheComputer(t *testing.T) {
	person, now := match.Player{ID: "aylin"}, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	step := func(m match.Match, err error) match.Match {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	m := step(match.PlayComputer(person, engine.South, "hard", engine.Games()[0], now))
	if m.AwaitsComputer() || m.MayAskHint(person) != nil || m.Has(match.Player{}) {
		t.Fatalf("the game starts as %+v", m)
	}
	m = step(m.Move(person, m.Rev, 2, engine.South, now))
	if !m.AwaitsComputer() {
		t.Fatal("the computer is not awaited")
	}
	m = step(m.Move(m.Player(engine.North), m.Rev, 2, engine.South, now))
	if m.FirstUnshownMove != 0 || m.Due().Sub(now) < 80*24*time.Hour {
		t.Errorf("the board tells from move %d, and a timer is due at %v", m.FirstUnshownMove, m.Due())
	}
	if after, err := m.Propose(person, m.Rev, match.Draw, engine.South, now); !errors.Is(err, match.ErrComputerPlaysOn) || !after.Offer.IsZero() {
		t.Errorf("a draw gave %v, with the offer %v", err, after.Offer)
	}
	if undone := step(m.Propose(person, m.Rev, match.Undo, engine.South, now)); undone.Game.Len() != 0 {
		t.Errorf("an undo left %v", undone.Game)
	}
	m = step(m.Resign(person, m.Rev, now))
	if again := step(m.Rematch(person, now)); m.Rated() || !again.AwaitsComputer() {
		t.Errorf("rated: %t; the rematch is %+v", m.Rated(), again)
	}
}
