package render

import (
	"mancalabot/engine"
)

// marks are what a board shows of the move that led to it. The zero value shows nothing.
type marks struct {
	shown bool
	// from is the hole lifted, and end is where the last counter fell. A store is the column beyond its owner's row.
	from, end engine.Hole
	captures  []engine.Step
}

// marksOf returns none unless g's last move was a sowing, and the holes have not been refilled since.
func marksOf(g engine.Game) (m marks) {
	if g.Len() == 0 || g.Position().Phase() == engine.Opening {
		return m
	}
	last := g.Traces(g.Len() - 1)[0]
	m.from.Side = last.Before.Turn()
	m.from.Column, m.shown = last.Move.Column()
	for _, step := range last.Steps {
		switch step.Kind {
		case engine.Drop:
			m.end = step.Hole
		case engine.Store:
			m.end = engine.Hole{Side: step.Side, Column: -1}
			if step.Side == engine.South {
				m.end.Column = last.Before.Columns()
			}
		case engine.Capture:
			m.captures = append(m.captures, step)
		}
	}
	return m
}

// taken returns how many counters the move captured from a hole.
func (m marks) taken(h engine.Hole) int {
	for _, capture := range m.captures {
		if capture.Hole == h {
			return capture.Count
		}
	}
	return 0
}

// signs are a style's signs for the hole lifted, for the hole in which the move ended, and for one that is both.
type signs struct{ from, end, both string }

// sign returns a hole's sign, or "".
func (m marks) sign(s signs, h engine.Hole) string {
	switch {
	case !m.shown:
	case h == m.from && m.from == m.end:
		return s.both
	case h == m.from:
		return s.from
	case h == m.end:
		return s.end
	}
	return ""
}
