package match

import (
	"errors"
	"testing"

	"mancalabot/engine"
)

func propose(m Match, who Player, deal OfferKind) (Match, error) {
	return m.Propose(who, m.Rev, deal, engine.South, noon)
}

// strike has Aylin propose a deal, and Bora the same.
func strike(m Match, deal OfferKind) Match {
	return ok(propose(ok(propose(m, aylin, deal)), bora, deal))
}

func TestDealsTakeBothPlayers(t *testing.T) {
	if m := strike(playing("mangala c a"), Draw); m.Result != engine.Draw || !m.Rated() {
		t.Errorf("a draw gave %v", m.Result)
	}
	for record, want := range map[string]string{"mangala c": "mangala", "mangala c a": "mangala", "mangala c a g b": "mangala c a"} {
		if got := strike(playing(record), Undo).Game.String(); got != want {
			t.Errorf("undoing %q gave %q, want %q", record, got, want)
		}
	}
	if m := strike(playing("lamlameta k k"), EndRound); m.Game.Round() != 2 || m.Game.Position().Phase() != engine.Opening {
		t.Errorf("ending the round gave %v", m.Game)
	}
}

func TestOffersAreRefused(t *testing.T) {
	offered := ok(propose(playing("mangala"), aylin, Draw))
	declined := ok(offered.Refuse(bora, offered.Rev, Draw, noon))
	passed := move(move(offered, 'a', noon), 'a', noon)
	lot := playing("lamlameta 2,2,2,2,2,2,0,0,0,1,0,0/x,x,x,x,x,x,0,0,1,0,0,0/28:6/n i j h k g l l g k h j i i j h k g l l g k h j i s")
	checkRefusals(t, refusals{
		"agree with myself":     {refusal(offered.Agree(aylin, offered.Rev, Draw, 0, noon)), ErrOwnOffer},
		"agree as a stranger":   {refusal(offered.Agree(cem, offered.Rev, Draw, 0, noon)), ErrNotPlayer},
		"agree to another deal": {refusal(offered.Agree(bora, offered.Rev, Undo, 0, noon)), ErrNoOffer},
		"agree after moving":    {refusal(passed.Agree(bora, passed.Rev, Draw, 0, noon)), ErrNoOffer},
		"pester":                {refusal(propose(declined, aylin, Draw)), ErrOfferedAlready},
		"undo nothing":          {refusal(propose(playing("mangala c"), bora, Undo)), ErrNothingToUndo},
		"redraw a lot as south": {refusal(propose(lot, aylin, Undo)), ErrPastALot},
		"redraw a lot as north": {refusal(propose(lot, bora, Undo)), ErrPastALot},
	})
}

func TestARematchSwapsSides(t *testing.T) {
	m := timed(day)
	over := ok(m.Resign(bora, m.Rev, noon))
	for _, pair := range [][2]Player{{aylin, bora}, {bora, aylin}} {
		next := ok(ok(over.Rematch(pair[0], noon)).Accept(pair[1], noon))
		if next.Player(engine.South) != bora || next.Player(engine.North) != aylin || next.PerMove != day {
			t.Errorf("asked by %s: %+v", pair[0].Name, next)
		}
	}
	if _, err := over.Without(bora).Rematch(aylin, noon); !errors.Is(err, ErrOpponentGone) {
		t.Errorf("against a forgotten player: %v", err)
	}
}

func TestDecidedTakesMoreThanHalf(t *testing.T) {
	for record, want := range map[string]bool{
		"mangala 2,1,1,0,0,0,0/0,0,0,0,0,0,1/35:30/s": false,
		"mangala 2,1,1,0,0,0,0/0,0,0,0,0,0,1/36:29/s": true,
	} {
		if _, got := playing(record).Decided(); got != want {
			t.Errorf("%s: decided is %v", record, got)
		}
	}
}

func TestOnlyAnOnlyMoveIsForced(t *testing.T) {
	if _, forced := playing("mangala").PlayForced(0, noon); forced {
		t.Error("one of seven moves was forced")
	}
	if m, forced := playing("mangala 0,4,0,0,0,0,0/0,0,0,0,0,0,1/35:30/s").PlayForced(0, noon); !forced || m.Game.Len() != 1 {
		t.Errorf("got %v", m.Game)
	}
}

func TestAbort(t *testing.T) {
	begun := move(playing("mangala"), 'a', noon)
	underWay := move(begun, 'a', noon)
	checkRefusals(t, refusals{
		"before both have moved": {refusal(begun.Abort(bora, false, noon)), nil},
		"my own, as an admin":    {refusal(underWay.Abort(bora, true, noon)), ErrUnderWay},
		"another's":              {refusal(underWay.Abort(cem, false, noon)), ErrNotAdmin},
		"another's, as an admin": {refusal(underWay.Abort(cem, true, noon)), nil},
	})
}
