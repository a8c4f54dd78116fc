package picture

import (
	"iter"
	"time"

	"mancalabot/engine"
)

// A frame is a scene and how long it stays.
type frame struct {
	scene scene
	delay time.Duration
}

// These limits bound the size of a GIF and the time to draw it.
const (
	maxFrames    = 110
	sampledSteps = 14 // of the middle of a long turn; each repaints every hole
	endSteps     = 30 // shown one by one at either end of a long turn
)

const (
	firstDelay  = 800 * time.Millisecond
	lastDelay   = 3 * time.Second
	flightDelay = 60 * time.Millisecond
	sampleDelay = 140 * time.Millisecond
)

// A visibleStep is a step of a trace that changes the picture.
type visibleStep struct {
	after scene
	moved flight
}

// timing returns how many frames show the step's counters in the air, and how long to
// pause once they land.
func (s *visibleStep) timing() (flightFrames int, rest time.Duration) {
	switch {
	case s.moved.count == 0 && !s.after.hand.shown:
		return 0, 700 * time.Millisecond
	case s.moved.count == 0:
		return 0, 400 * time.Millisecond
	case s.moved.to.kind == inStore:
		return 4, 300 * time.Millisecond
	case s.moved.to.kind == inHand:
		return 1, 360 * time.Millisecond
	case s.after.hand.count == 0:
		return 1, 420 * time.Millisecond
	}
	return 1, 220 * time.Millisecond
}

// framesOf chooses the frames of a turn. To keep within maxFrames it drops first the
// sown counters' flights, then all flights, and last the middle of the turn.
func framesOf(moves ...engine.Trace) []frame {
	steps, abridged := keptSteps(moves)
	frames := []frame{{sceneOf(moves[0].Before), firstDelay}}

	all, toStores := len(steps), len(steps)
	for i := range steps {
		flightFrames, _ := steps[i].timing()
		all += flightFrames
		if steps[i].moved.to.kind == inStore {
			toStores += flightFrames
		}
	}
	for i := range steps {
		step := &steps[i]
		flightFrames, rest := step.timing()
		switch {
		case abridged && i >= endSteps && i < endSteps+sampledSteps:
			flightFrames, rest = 0, sampleDelay
		case !abridged && all <= maxFrames:
		case step.moved.to.kind != inStore:
			flightFrames, rest = 0, rest*3/4
		case toStores > maxFrames:
			flightFrames = 0
		}
		for n := range flightFrames {
			frames = append(frames, frame{step.after.during(step.moved, float64(n+1)/float64(flightFrames+1)), flightDelay})
		}
		frames = append(frames, frame{step.after, rest})
	}
	last := moves[len(moves)-1]
	if last.After.Phase() == engine.Opening {
		frames[len(frames)-1].delay = lastDelay / 2 // the round's score, before the board is refilled
	}
	return append(frames, frame{sceneAfter(last), lastDelay})
}

// visibleSteps yields the steps that change the picture, and a pause between moves.
func visibleSteps(moves []engine.Trace) iter.Seq2[*scene, flight] {
	return func(yield func(*scene, flight) bool) {
		var s scene
		for i, tr := range moves {
			if i > 0 {
				if s = sceneAfter(moves[i-1]); !yield(&s, flight{}) {
					return
				}
			}
			s = sceneOf(tr.Before)
			for _, step := range tr.Steps {
				if moved, visible := s.apply(step); visible && !yield(&s, moved) {
					return
				}
			}
		}
	}
}

// keptSteps returns the visible steps of a turn. Of more than maxFrames, it keeps
// only those at each end and a sample between.
func keptSteps(moves []engine.Trace) (steps []visibleStep, abridged bool) {
	total := 0
	for range visibleSteps(moves) {
		total++
	}
	abridged = total > maxFrames
	i, middle := -endSteps, total-2*endSteps
	for s, moved := range visibleSteps(moves) {
		if !abridged || i < 0 || i >= middle || i*sampledSteps%middle < sampledSteps {
			steps = append(steps, visibleStep{*s, moved})
		}
		i++
	}
	return steps, abridged
}
