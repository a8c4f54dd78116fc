package picture

import (
	"image"
	"sync"
)

// Sizes in pixels. A phone shows the picture at about two fifths of this width.
const (
	width          = 900
	boardMargin    = 8
	rowMargin      = 26  // from the picture's edge to the first hole
	laneHeight     = 68  // between the rows, for the letters
	stripHeight    = 56  // for a row's counts
	seatHeight     = 100 // for a player's disc and arrow, and a store beside the row
	sideStoreWidth = 500
	endStoreWidth  = 112
	scoreRoom      = 96 // of a store's length, for its count
	gap            = 13

	maxColumns = 12
)

// The two halves of a picture. The far one is the near one turned about the centre.
const (
	nearHalf = iota
	farHalf
)

// A plan is a kind of board.
type plan struct {
	columns int
	// endStores puts the stores on the path of sowing. Stores that only hold
	// captures lie beside the rows, so that twelve holes have the whole width.
	endStores bool
}

// A layout is where things lie on a kind of board, and all of the picture
// that play does not change. It is never written to once built.
type layout struct {
	plan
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
	gain    point // for what the store has just won
	badge   point
}

// layouts holds a layout for each plan, built when first needed.
var layouts = func() map[plan]func() *layout {
	all := map[plan]func() *layout{}
	for columns := 1; columns <= maxColumns; columns++ {
		for _, p := range [...]plan{{columns, false}, {columns, true}} {
			all[p] = sync.OnceValue(func() *layout { return newLayout(p) })
		}
	}
	return all
}()

func newLayout(p plan) *layout {
	const edge = width/2 - rowMargin
	rowEnd := float64(edge)
	if p.endStores {
		rowEnd -= endStoreWidth + gap
	}
	pitch := 2 * rowEnd / float64(p.columns)
	hole := point{min(pitch*0.45, 64), min(max(pitch*0.45, 54), 64)}

	// Each band's distance from the centre.
	rowY := laneHeight/2 + hole.y
	stripY := rowY + hole.y + gap + stripHeight/2
	seatY := stripY + stripHeight/2 + gap + seatHeight/2
	if p.endStores {
		seatY -= gap // a disc needs less room than a store
	}
	height := 2 * int(seatY+seatHeight/2+rowMargin)

	l := &layout{
		plan:        p,
		centre:      point{width / 2, float64(height / 2)},
		stones:      newStones(max(hole.x*0.25, 12.5)),
		storeStones: newStones(12),
		small:       newTypeface(37, alphabet),
		medium:      newTypeface(46, alphabet),
		large:       newTypeface(62, alphabet),
	}
	for i, forward := range [...]float64{nearHalf: 1, farHalf: -1} {
		at := func(x, y float64) point { return l.centre.plus(point{x, y}.times(forward)) }
		h := half{
			forward: forward,
			strip:   box{at(0, stripY), point{rowEnd + 2, stripHeight / 2}, 18},
			badge:   at(50-rowEnd, seatY),
		}
		var heap box
		if p.endStores {
			x, reach := float64(edge-endStoreWidth/2), stripY+stripHeight/2
			h.store.box = pill(at(x, 0), point{endStoreWidth / 2, reach})
			heap = pill(at(x, -scoreRoom/2), point{endStoreWidth/2 - 4, reach - scoreRoom/2 - 4})
			h.score, h.gain = at(x, reach-scoreRoom*0.6), at(x, seatY-gap/2)
		} else {
			h.store.box = pill(at(edge-sideStoreWidth/2, seatY), point{sideStoreWidth / 2, seatHeight / 2})
			heap = pill(at(edge-(sideStoreWidth-scoreRoom)/2, seatY), point{(sideStoreWidth - scoreRoom) / 2, seatHeight / 2})
			h.score, h.gain = at(edge-sideStoreWidth+scoreRoom*0.6, seatY), at(edge-sideStoreWidth-54, seatY)
		}
		h.store.places = l.storeStones.pile(heap, i)
		for column := range p.columns {
			rim := pill(point{l.centre.x - rowEnd + pitch*(float64(column)+0.5), at(0, rowY).y}, hole)
			h.holes = append(h.holes, bowl{rim, l.stones.pile(rim, 2*column+i)})
		}
		l.halves[i] = h
	}
	l.wood = l.drawWood(image.Rect(0, 0, width, height))
	return l
}
