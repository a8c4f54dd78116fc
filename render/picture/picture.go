// Package picture draws a position as a PNG and a move as an animated GIF.
//
// A picture holds only letters and numbers, so it serves every language, and
// whatever its colours say is also said by a shape:
//
//   - The side to move has a filled strip of counts and a triangle on its disc.
//     A winner's disc has a star.
//   - The last move began in the hole with a dashed ring, whose letter is lit,
//     and ended in the hole with a solid ring.
//   - A hole that was taken shows −n, and the store that gained shows +n.
//   - A closed hole has a crossed lid.
//
// A scene says what to show, a layout says where, and a canvas paints shapes and
// text without knowing of boards. Everything is safe for concurrent use.
package picture

import (
	"bytes"
	"fmt"
	"image/png"

	"mancalabot/engine"
)

// Board returns a PNG of p with the side near drawn below. It marks the move that
// last tells of, unless last is nil or led to another position.
func Board(p engine.Position, last *engine.Trace, near engine.Side) ([]byte, error) {
	v, err := newView(p, near)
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

// Move returns a looping GIF of a move, counter by counter, with the side near
// drawn below. It rests on the picture that [Board] gives after the move. The
// middle of a very long relay is only sampled.
func Move(tr engine.Trace, near engine.Side) ([]byte, error) {
	v, err := newView(tr.Before, near)
	if err != nil {
		return nil, err
	}
	f := newAnimation(v.wood.Rect)
	for _, next := range framesOf(tr) {
		f.add(next.delay, func(c canvas) { v.draw(c, &next.scene) })
	}
	return f.gif()
}

func (c canvas) png() ([]byte, error) {
	var b bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&b, c.Paletted); err != nil {
		return nil, fmt.Errorf("encode picture: %w", err)
	}
	return b.Bytes(), nil
}
