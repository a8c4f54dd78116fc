package picture

import "mancalabot/engine"

var sides = [...]engine.Side{engine.South, engine.North}

// A scene is all that one picture shows. Unlike a position, it can stand in the
// middle of a move. It is a plain value, so a copy is a snapshot.
type scene struct {
	holes [2][maxColumns]holeState
	seats [2]seat
	// opening is set until a round's first move is over. Pairs do not count in it.
	opening bool

	hand   hand
	flight flight
}

type holeState struct {
	count, taken int
	closed       bool
	began        bool // the move was lifted from here
	reached      bool // the latest counter fell here
	skipped      bool
	faced        bool // the move ended opposite, and is about to capture
}

type seat struct {
	role
	won, gained int
}

type role struct{ toMove, winner bool }

// A hand holds the counters being sown, beside a hole.
type hand struct {
	shown      bool
	at         engine.Hole
	count, lap int
}

// A flight is counters in the air, which no count includes.
type flight struct {
	count    int
	from, to endpoint
	progress float64 // from 0 to 1
}

// An endpoint is one end of a flight.
type endpoint struct {
	kind endpointKind
	hole engine.Hole // for a store, only its side counts
}

type endpointKind uint8

const (
	inHole endpointKind = iota
	inHand
	inStore
)

func storeOf(side engine.Side) endpoint { return endpoint{inStore, engine.Hole{Side: side}} }

func (s *scene) hole(h engine.Hole) *holeState { return &s.holes[h.Side][h.Column] }

func sceneOf(p engine.Position) (s scene) {
	winner, decided := p.Result().Winner()
	waits := p.Phase() == engine.Playing || p.Phase() == engine.Opening
	s.opening = p.Phase() == engine.Opening
	for _, side := range sides {
		s.seats[side] = seat{role: role{waits && p.Turn() == side, decided && winner == side}, won: p.Won(side)}
		for column := range p.Columns() {
			h := engine.Hole{Side: side, Column: column}
			*s.hole(h) = holeState{count: p.Count(h), closed: p.Closed(h)}
		}
	}
	return s
}

// sceneAfter is the position after a move, with the marks that the move left.
func sceneAfter(tr engine.Trace) scene {
	played, s := sceneOf(tr.Before), sceneOf(tr.After)
	for _, step := range tr.Steps {
		if step.Kind == engine.Refill {
			return s // the marks belong to a board that is gone
		}
		played.apply(step)
	}
	for _, side := range sides {
		s.seats[side].gained = played.seats[side].gained
		for column, was := range played.holes[side] {
			h := &s.holes[side][column]
			h.began, h.reached, h.taken = was.began, was.reached, was.taken
		}
	}
	return s
}

// apply plays one step and returns the counters that it moved. It reports false
// for a step that has nothing to show.
func (s *scene) apply(step engine.Step) (moved flight, visible bool) {
	hole, hand := endpoint{inHole, step.Hole}, endpoint{inHand, step.Hole}
	switch step.Kind {
	case engine.Lift:
		moved = flight{count: step.Count, from: hole, to: hand}
		s.reach(step.Hole)
		if s.hand.lap++; s.hand.lap == 1 {
			s.hole(step.Hole).began = true
		}
	case engine.Drop:
		moved = flight{count: 1, from: hand, to: hole}
		s.reach(step.Hole)
		s.hole(step.Hole).reached = true
	case engine.Store:
		moved = flight{count: 1, from: endpoint{inHand, s.hand.at}, to: storeOf(step.Side)}
		s.reach(s.hand.at)
	case engine.Skip:
		s.reach(step.Hole)
		s.hole(step.Hole).skipped = true
	case engine.Facing:
		s.hand.shown = false
		s.holes[step.Hole.Side.Other()][step.Hole.Column].faced = true
	case engine.Capture, engine.Gather:
		moved = flight{count: step.Count, from: hole, to: storeOf(step.Side)}
		s.hand.shown = false
		s.hole(step.Hole).faced = false
		s.hole(step.Hole).taken += step.Count
	default:
		return flight{}, false
	}
	s.add(moved.from, -moved.count)
	s.add(moved.to, moved.count)
	return moved, true
}

// reach moves the hand on to h.
func (s *scene) reach(h engine.Hole) {
	left := s.hole(s.hand.at)
	left.reached, left.skipped = false, false
	s.hand.shown, s.hand.at = true, h
}

func (s *scene) add(at endpoint, n int) {
	switch at.kind {
	case inHole:
		s.hole(at.hole).count += n
	case inHand:
		s.hand.count += n
	case inStore:
		s.seats[at.hole.Side].won += n
		s.seats[at.hole.Side].gained += n
	}
}

// during returns s as it was while f, which has landed, was part of the way there.
func (s scene) during(f flight, progress float64) scene {
	s.add(f.to, -f.count)
	s.flight, s.flight.progress = f, progress
	return s
}
