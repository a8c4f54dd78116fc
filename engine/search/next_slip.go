package search

import (
	"errors"

	"mancalabot/engine"
)

// A search for the next slip looks at up to slipWindow moves, and searches up to slipRechecks of them again.
const slipWindow, slipRechecks = 40, 10

// NextSlip finds the first slip of either side after so many moves of a game. Its work is bounded, so it may
// return one that has no grade, and whose Before is as far as it has got. It passes over positions that are withheld.
func NextSlip(g engine.Game, from int, rank Ranker) (Slip, error) {
	now := g.Rewind(from)
	for rechecks := 0; now.Len() < min(g.Len(), from+slipWindow) && rechecks < slipRechecks; now, _ = now.Play(g.Move(now.Len())) {
		played := g.Move(now.Len())
		if _, sown := played.Column(); !sown || len(now.LegalMoves()) < 2 {
			continue
		}
		ranked, err := rank(now, Limits{Nodes: mostPerPosition})
		if errors.Is(err, ErrWithheld) {
			continue
		} else if err != nil {
			return Slip{}, err
		}
		if s := newSuspect(now, played, ranked); s.Grade == Best || s.Grade == Unsettled && s.Cost < Margin/2 {
			continue
		}
		rechecks++
		if ranked, err = rank(now, Limits{Nodes: recheckNodes}); err != nil {
			return Slip{}, err
		}
		if slip := newSlip(now, played, ranked); slip.IsClear() {
			return slip, nil
		}
	}
	return Slip{Before: now}, nil
}
