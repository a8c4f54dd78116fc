package picture

import (
	"fmt"
	"strconv"

	"mancalabot/engine"
)

// A view is a board seen from one side. It serves one goroutine.
type view struct {
	*layout
	near      engine.Side
	pairs     bool // whether the game has them
	backdrops map[[2]role]canvas
}

func newView(rules engine.Ruleset, p engine.Position, near engine.Side) (view, error) {
	layout, ok := layouts[plan{p.Columns(), rules.SowsStores()}]
	if !ok {
		return view{}, fmt.Errorf("cannot draw a board of %d columns", p.Columns())
	}
	return view{layout(), near, rules.HasPairs(), map[[2]role]canvas{}}, nil
}

func (v view) half(side engine.Side) *half {
	if side == v.near {
		return &v.halves[nearHalf]
	}
	return &v.halves[farHalf]
}

func (v view) bowl(h engine.Hole) bowl {
	if v.near == engine.North {
		h.Column = v.columns - 1 - h.Column
	}
	return v.half(h.Side).holes[h.Column]
}

// lane returns the place between the rows for h's letter.
func (v view) lane(h engine.Hole) point { return point{v.bowl(h).centre.x, v.centre.y} }

func letter(h engine.Hole) string { return string(rune('A' + h.Column)) }

// backdrop returns what stays the same through a move, so that an animation paints it once.
func (v view) backdrop(roles [2]role) canvas {
	c, ok := v.backdrops[roles]
	if ok {
		return c
	}
	c = newCanvas(v.wood.Rect)
	copy(c.Pix, v.wood.Pix)
	for column := range v.columns {
		h := engine.Hole{Column: column}
		c.write(v.small, letter(h), v.lane(h), woodColour(0.34))
	}
	for _, side := range sides {
		v.drawSeat(c, side, roles[side])
	}
	v.backdrops[roles] = c
	return c
}

// draw paints the whole of c.
func (v view) draw(c canvas, s *scene) {
	copy(c.Pix, v.backdrop([2]role{s.seats[0].role, s.seats[1].role}).Pix)
	for _, side := range sides {
		v.drawStore(c, side, s.seats[side])
		for column, state := range s.holes[side][:v.columns] {
			h := engine.Hole{Side: side, Column: column}
			if v.pairs && !s.opening && state.count == 2 {
				v.drawPair(c, h, state)
			} else {
				v.drawHole(c, h, state, s.seats[side].toMove)
			}
			v.drawMarks(c, h, state)
		}
	}
	v.drawHand(c, s)
	v.drawFlight(c, s)
}

// drawSeat draws what is in a player's colour: the strip for their counts, their
// disc, the arrow that shows which way their row is sown, and the rim of an end store.
func (v view) drawSeat(c canvas, side engine.Side, r role) {
	h, colour := v.half(side), sideColours[side]
	ahead := func(x, y float64) point { return h.badge.plus(point{x * h.forward, y}) }
	badge, arrow := disc(h.badge, 31), woodColour(0.62)
	if r.toMove {
		badge, arrow = badge.grown(6), colour
		c.fill(h.strip, colour)
	} else {
		c.fill(ring{around: h.strip.grown(-2), width: 3}, colour)
	}
	if v.endStores {
		c.fill(ring{around: h.store.box, width: 8}, colour)
	}
	c.fill(line{ahead(62, 0), ahead(146, 0), 10}, arrow)
	c.fill(polygon{ahead(172, 0), ahead(138, -21), ahead(138, 21)}, arrow)

	c.shadow(badge.grown(4).moved(point{1, 3}), 4, 0.45)
	c.fill(badge.grown(4), cream)
	c.fill(badge, colour)
	switch {
	case r.toMove:
		c.fill(triangle(h.badge, point{23 * h.forward, 0}), white)
	case r.winner:
		c.fill(star(h.badge, point{0, -26}, 5, 0.45), white)
	}
}

func (v view) drawStore(c canvas, side engine.Side, seat seat) {
	h := v.half(side)
	c.drawCounters(v.storeStones, h.store, seat.won)
	c.write(v.large, strconv.Itoa(seat.won), h.score, cream)
	if seat.gained > 0 {
		c.label(v.small, "+"+strconv.Itoa(seat.gained), h.gain, gold, ink)
	}
}

func (v view) drawHole(c canvas, h engine.Hole, state holeState, toMove bool) {
	b := v.bowl(h)
	if state.closed {
		c.drawLid(b.box)
		return
	}
	drawRings(c, b.box, state)
	c.drawCounters(v.stones, b, state.count)
	lettering, ground := ink, maple
	if toMove {
		lettering, ground = white, sideColours[h.Side]
	}
	if state.count == 0 {
		lettering = lettering.mix(ground, 0.4)
	}
	c.write(v.medium, strconv.Itoa(state.count), point{b.centre.x, v.half(h.Side).strip.centre.y}, lettering)
}

// drawPair is drawHole for a pair.
func (v view) drawPair(c canvas, h engine.Hole, state holeState) {
	b := v.bowl(h)
	loop := line{b.nth(0).point, b.nth(1).point, 2*v.stones.radius + 16}
	c.fill(loop, cream)
	loop.width -= 9
	c.fill(loop, ink)
	drawRings(c, b.box, state)
	c.drawCounters(v.stones, b, state.count)

	tile := box{point{b.centre.x, v.half(h.Side).strip.centre.y}, point{24, stripHeight/2 - 5}, 10}
	c.fill(tile.grown(2), ink)
	c.fill(tile, cream)
	c.write(v.medium, "2", tile.centre, ink)
}

// drawRings marks the hole that a move began in and the one it has reached.
func drawRings(c canvas, hole box, state holeState) {
	rim := hole.grown(-1)
	if state.reached || state.faced {
		c.fill(ring{around: rim, width: 10}, ink)
		c.fill(ring{around: rim, width: 6}, gold)
		rim = rim.grown(-8)
	}
	if state.began {
		c.fill(ring{around: rim, width: 10}, ink)
		c.fill(ring{around: rim, width: 6, dashes: 12}, cream)
	}
}

// drawMarks draws those marks of a move that lie over the counters.
func (v view) drawMarks(c canvas, h engine.Hole, state holeState) {
	b := v.bowl(h)
	if state.began {
		v.drawTag(c, h, letter(h), cream, ink)
	}
	if state.skipped {
		slash := point{b.half.x * 0.7, -b.half.x * 0.7}
		c.fill(line{b.centre.minus(slash), b.centre.plus(slash), 14}, ink)
		c.fill(line{b.centre.minus(slash), b.centre.plus(slash), 7}, gold)
	}
	if state.taken > 0 {
		c.write(v.small, "−"+strconv.Itoa(state.taken), b.centre, gold)
	}
}

// drawTag puts a label between the rows, pointing at h.
func (v view) drawTag(c canvas, h engine.Hole, text string, face, lettering rgb) {
	at, out := v.lane(h), point{0, v.half(h.Side).forward}
	c.fill(triangle(at.plus(out.times(21)), out.times(25)), lettering)
	c.label(v.small, text, at, face, lettering)
	c.fill(triangle(at.plus(out.times(25)), out.times(15)), face)
}

// drawHand draws the counters still to be sown and, in a relay, the lap.
func (v view) drawHand(c canvas, s *scene) {
	if !s.hand.shown {
		return
	}
	held := s.hand.count
	if s.flight.to.kind == inHand {
		held += s.flight.count // or the hand would flash a 0 as it lifts
	}
	for _, side := range sides {
		if !s.seats[side].toMove {
			continue
		}
		v.drawTag(c, s.hand.at, strconv.Itoa(held), sideColours[side], white)
		if h := v.half(side); s.hand.lap > 1 {
			c.label(v.small, "×"+strconv.Itoa(s.hand.lap), h.badge.plus(point{238 * h.forward, 0}), cream, ink)
		}
	}
}

// drawFlight draws each counter between the place that it left and the one it will fill.
func (v view) drawFlight(c canvas, s *scene) {
	f := s.flight
	for i := range f.count {
		from, to := v.placeAt(s, f.from, i), v.placeAt(s, f.to, i)
		colour := from.colour
		if f.from.kind == inHand {
			colour = to.colour
		}
		c.stamp(v.stones.sprites[colour], from.toward(to.point, f.progress))
	}
}

// placeAt returns the ith free place at an endpoint.
func (v view) placeAt(s *scene, at endpoint, i int) place {
	switch at.kind {
	case inHole:
		return v.bowl(at.hole).nth(s.hole(at.hole).count + i)
	case inStore:
		return v.half(at.hole.Side).store.nth(s.seats[at.hole.Side].won + i)
	}
	return place{point: v.lane(at.hole)}
}
