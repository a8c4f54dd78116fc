package picture

import (
	"errors"
	"fmt"
	"image"
	"sync"
)

// Sizes in pixels. A phone shows the picture at about two fifths of this width.
const (
	width       = 900
	boardMargin = 8
	rowMargin   = 26 // from the picture's edge to the first hole
	laneHeight  = 68 // between the rows, for the letters
	stripHeight = 56 // for a row's counts
	storeHeight = 100
	storeWidth  = 500
	gap         = 13

	maxColumns = 12
)

// The two halves of a picture. The far one is the near one turned about the centre.
const (
	nearHalf = iota
	farHalf
)

// A layout is where things lie on a board of some width, and all of the picture
// that play does not change. It is never written to once built.
type layout struct {
	centre point
	halves [2]half
	wood   canvas

	stones, storeStones  stones
	small, medium, large typeface
}

type half struct {
	forward float64 // 1 if this row is sown to the right, -1 if to the left
	holes   []bowl  // from the left of the picture
	strip   box
	store   bowl
	score   point
	badge   point
}

// layouts holds a layout for each number of columns, built when first needed.
var layouts = func() (all [maxColumns + 1]func() (*layout, error)) {
	for columns := range all {
		all[columns] = sync.OnceValues(func() (*layout, error) { return newLayout(columns) })
	}
	return all
}()

func layoutFor(columns int) (*layout, error) {
	if columns < 1 || columns > maxColumns {
		return nil, fmt.Errorf("cannot draw a board of %d columns", columns)
	}
	return layouts[columns]()
}

func newLayout(columns int) (*layout, error) {
	pitch := float64(width-2*rowMargin) / float64(columns)
	hole := point{min(pitch*0.45, 64), min(max(pitch*0.45, 54), 64)}

	// Each band's distance from the centre. The stores lie beside the rows, not at
	// their ends, so that twelve holes have the whole width.
	rowY := laneHeight/2 + hole.y
	stripY := rowY + hole.y + gap + stripHeight/2
	storeY := stripY + stripHeight/2 + gap + storeHeight/2
	height := 2 * int(storeY+storeHeight/2+rowMargin)

	l := &layout{
		centre:      point{width / 2, float64(height / 2)},
		stones:      newStones(max(hole.x*0.25, 12.5)),
		storeStones: newStones(12),
	}
	const edge, scoreWidth = width/2 - rowMargin, 96
	for i, forward := range [...]float64{nearHalf: 1, farHalf: -1} {
		at := func(x, y float64) point { return l.centre.plus(point{x, y}.times(forward)) }
		store := pill(at(edge-storeWidth/2, storeY), point{storeWidth / 2, storeHeight / 2})
		heap := pill(at(edge-(storeWidth-scoreWidth)/2, storeY), point{(storeWidth - scoreWidth) / 2, storeHeight / 2})
		h := half{
			forward: forward,
			strip:   box{at(0, stripY), point{edge + 2, stripHeight / 2}, 18},
			store:   bowl{store, l.storeStones.pile(heap, i)},
			score:   at(edge-storeWidth+scoreWidth*0.6, storeY),
			badge:   at(50-edge, storeY),
		}
		for column := range columns {
			rim := pill(point{rowMargin + pitch*(float64(column)+0.5), at(0, rowY).y}, hole)
			h.holes = append(h.holes, bowl{rim, l.stones.pile(rim, 2*column+i)})
		}
		l.halves[i] = h
	}
	l.wood = l.drawWood(image.Rect(0, 0, width, height))

	var errs [3]error
	l.small, errs[0] = newTypeface(37)
	l.medium, errs[1] = newTypeface(46)
	l.large, errs[2] = newTypeface(62)
	return l, errors.Join(errs[:]...)
}
