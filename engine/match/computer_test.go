package match

import (
	"errors"
	"testing"

	"mancalabot/engine"
)

func TestAGameAgainstTheComputer(t *testing.T) {
	m := ok(PlayComputer(aylin, engine.South, Hard, mangala, noon))
	if m.AwaitsComputer() || m.MayAskHint(aylin) != nil || m.Has(Player{}) {
		t.Fatalf("the game starts as %+v", m)
	}
	m = ok(m.Move(aylin, m.Rev, 2, engine.South, noon))
	if !m.AwaitsComputer() {
		t.Fatal("the computer is not awaited")
	}
	m = ok(m.Move(m.Player(engine.North), m.Rev, 2, engine.South, noon))
	if m.FirstUnshownMove != 0 || m.Due().Sub(noon) < 80*day {
		t.Errorf("the board tells from move %d, and a timer is due at %v", m.FirstUnshownMove, m.Due())
	}
	if after, err := m.Propose(aylin, m.Rev, Draw, engine.South, noon); !errors.Is(err, ErrComputerPlaysOn) || !after.Offer.IsZero() {
		t.Errorf("a draw gave %v, with the offer %v", err, after.Offer)
	}
	if undone := ok(m.Propose(aylin, m.Rev, Undo, engine.South, noon)); undone.Game.Len() != 0 {
		t.Errorf("an undo left %v", undone.Game)
	}
	m = ok(m.Resign(aylin, m.Rev, noon))
	if again := ok(m.Rematch(aylin, noon)); m.Rated() || !again.AwaitsComputer() {
		t.Errorf("rated: %t; the rematch is %+v", m.Rated(), again)
	}
}
