package picture

import (
	"time"

	"mancalabot/engine"
)

// A shot is a scene and how long it stays.
type shot struct {
	scene scene
	delay time.Duration
}

// These limits bound the size of a GIF and the time to draw it.
const (
	mostShots = 110
	glimpses  = 14 // of the middle of a long move; each repaints every hole
	endSteps  = 30 // shown one by one at either end of a long move
)

const (
	openingRest = 800 * time.Millisecond
	closingRest = 3 * time.Second
	inFlight    = 60 * time.Millisecond
	glimpseRest = 140 * time.Millisecond
)

// A beat is a step that can be seen.
type beat struct {
	after scene
	moved flight
}

// pace returns how many shots show the beat's counters in the air, and how long
// to rest once they land.
func (b *beat) pace() (airborne int, rest time.Duration) {
	switch {
	case b.moved.count == 0:
		return 0, 400 * time.Millisecond
	case b.moved.to.kind == inStore:
		return 4, 300 * time.Millisecond
	case b.moved.to.kind == inHand:
		return 1, 360 * time.Millisecond
	case b.after.hand.count == 0:
		return 1, 420 * time.Millisecond
	}
	return 1, 220 * time.Millisecond
}

// storyboard chooses the frames of a move. To keep within mostShots it drops first
// the sown counters' flights, then all flights, and last the middle of the move.
func storyboard(tr engine.Trace) []shot {
	beats, abridged := beatsOf(tr)
	shots := []shot{{sceneOf(tr.Before), openingRest}}

	all, toStores := len(beats), len(beats)
	for i := range beats {
		airborne, _ := beats[i].pace()
		all += airborne
		if beats[i].moved.to.kind == inStore {
			toStores += airborne
		}
	}
	for i := range beats {
		b := &beats[i]
		airborne, rest := b.pace()
		switch {
		case abridged && i >= endSteps && i < endSteps+glimpses:
			airborne, rest = 0, glimpseRest
		case !abridged && all <= mostShots:
		case b.moved.to.kind != inStore:
			airborne, rest = 0, rest*3/4
		case toStores > mostShots:
			airborne = 0
		}
		for n := range airborne {
			shots = append(shots, shot{b.after.during(b.moved, float64(n+1)/float64(airborne+1)), inFlight})
		}
		shots = append(shots, shot{b.after, rest})
	}
	if tr.After.Phase() == engine.Opening {
		shots[len(shots)-1].delay = closingRest / 2 // the round's score, before the board is refilled
	}
	return append(shots, shot{sceneAfter(tr), closingRest})
}

// beatsOf plays a move through. If it has more than mostShots beats, only those at
// each end and some glimpses between are kept.
func beatsOf(tr engine.Trace) (beats []beat, abridged bool) {
	total, s := 0, sceneOf(tr.Before)
	for _, step := range tr.Steps {
		if _, visible := s.apply(step); visible {
			total++
		}
	}
	abridged = total > mostShots
	keep := func(n int) bool {
		i, middle := n-endSteps, total-2*endSteps
		return !abridged || i < 0 || i >= middle || i*glimpses%middle < glimpses
	}

	n, s := 0, sceneOf(tr.Before)
	for _, step := range tr.Steps {
		if moved, visible := s.apply(step); visible {
			if keep(n) {
				beats = append(beats, beat{s, moved})
			}
			n++
		}
	}
	return beats, abridged
}
