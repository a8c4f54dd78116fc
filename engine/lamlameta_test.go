package engine

import (
	"slices"
	"testing"
)

// A turn that ends in an empty hole leaves a counter that somebody can play, so
// these endings follow only a stopped relay, and no short record reaches them.
func TestTheRoundEndsWhenAPassDoesNotHelp(t *testing.T) {
	for _, c := range []struct {
		name   string
		south  uint8 // in A; north has one pair, and south has just moved
		cause  Step
		opener Side
	}{
		{"both have only pairs", pair, Step{Kind: Blocked}, North},
		{"the turn comes back to an empty row", 0, Step{Kind: RowEmpty, Side: South}, South},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := emptyBoard(lamlametaColumns).withRing(ring{0: c.south, 12: pair})
			p = p.award(South, 24-int(c.south)).award(North, 24-pair)
			tr := Trace{Before: p}
			got := new(lamlameta).handOver(p, 0, &tr)
			if got.Phase() != Opening || got.Turn() != c.opener {
				t.Errorf("got %v, want %v to open", got, c.opener)
			}
			if !slices.Contains(tr.Steps, c.cause) {
				t.Errorf("%+v is not among %+v", c.cause, tr.Steps)
			}
		})
	}
}
