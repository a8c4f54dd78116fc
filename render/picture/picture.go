// Package picture draws a position as a PNG and a turn as an animated GIF.
//
// A board holds only letters and numbers, so it serves every language, and
// whatever its colours say is also said by a shape:
//
//   - The side to move has a filled strip of counts and a triangle on its disc.
//     A winner's disc has a star.
//   - The last move began in the hole with a dashed ring, whose letter is lit,
//     and ended in the hole with a solid ring.
//   - A hole that was taken shows −n, and the store that gained shows +n.
//   - A closed hole has a crossed lid.
//   - A pair has a loop round its counters, and its count stands on a tile.
//
// A scene says what to show, a layout says where, and a canvas paints shapes and
// text without knowing of boards. Everything is safe for concurrent use.
package picture

import (
	"bytes"
	"errors"
	"image/png"

	"mancalabot/engine"
)

// Position returns a PNG of p with the side near drawn below. It marks the move that
// last tells of, unless last is nil or led to another position.
func Position(rules engine.Ruleset, p engine.Position, last *engine.Trace, near engine.Side) ([]byte, error) {
	v, err := newView(rules, p, near)
	if err != nil {
		return nil, err
	}
	s := sceneOf(p)
	if last != nil && last.After == p {
		s = sceneAfter(*last)
	}
	c := newCanvas(v.wood.Rect)
	v.draw(c, &s)
	return c.png()
}

// Turn returns a looping GIF of consecutive moves, counter by counter, with the side
// near drawn below. It rests on the picture that [Position] gives after the last.
// The middle of a very long turn is only sampled.
func Turn(rules engine.Ruleset, moves []engine.Trace, near engine.Side) ([]byte, error) {
	if len(moves) == 0 {
		return nil, errors.New("cannot animate a turn of no moves")
	}
	v, err := newView(rules, moves[0].Before, near)
	if err != nil {
		return nil, err
	}
	a := newAnimation(v.wood.Rect)
	for _, next := range framesOf(moves...) {
		v.draw(a.next, &next.scene)
		a.add(next.delay)
	}
	a.write()
	return append(a.file, gifTrailer...), nil
}

func (c canvas) png() ([]byte, error) {
	var b bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&b, c.Paletted)
	return b.Bytes(), err
}

// must is for errors that no input can cause, such as one from reading the embedded font.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
