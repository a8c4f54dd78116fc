//go:build !race

// These tests compare pixels in one goroutine, which the race detector slows some fifteen times.

package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"mancalabot/engine"
)

// flatten lays frames one over another, as a viewer does.
func flatten(frames ...*image.Paletted) canvas {
	flat := newCanvas(frames[0].Rect)
	copy(flat.Pix, frames[0].Pix)
	for _, frame := range frames[1:] {
		unchanged := uint8(slices.IndexFunc(frame.Palette, func(c color.Color) bool { _, _, _, a := c.RGBA(); return a == 0 }))
		for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
			under := flat.Pix[flat.PixOffset(frame.Rect.Min.X, y):]
			for x, pixel := range frame.Pix[frame.PixOffset(frame.Rect.Min.X, y):][:frame.Rect.Dx()] {
				if pixel != unchanged {
					under[x] = pixel
				}
			}
		}
	}
	flat.Palette = frames[0].Palette
	return flat
}

func decoded(file []byte, err error) canvas {
	return flatten(must(png.Decode(bytes.NewReader(must(file, err)))).(*image.Paletted))
}

// same reports whether a and b have the same pixels, which stand for the same colours.
func same(a, b canvas) bool {
	n := len(a.palette.colours)
	return bytes.Equal(a.Pix, b.Pix) && slices.Equal(a.Palette[:n], b.Palette[:n])
}

func viewOf(game string, near engine.Side) view {
	rules := must(engine.ParseRuleset(game))
	return must(newView(rules, rules.Start(), near))
}

func (v view) drawn(s scene) canvas {
	c := newCanvas(v.wood.Rect)
	v.draw(c, &s)
	return c
}

// contrasting counts the pixels in r whose greys differ plainly between a and b.
func contrasting(a, b canvas, r image.Rectangle) (n int) {
	grey := func(pixel uint8) float64 {
		colour := a.palette.colours[pixel]
		return 0.3*colour.r + 0.59*colour.g + 0.11*colour.b
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := a.PixOffset(r.Min.X, y)
		was, is := a.Pix[at:][:r.Dx()], b.Pix[at:][:r.Dx()]
		if bytes.Equal(was, is) {
			continue
		}
		for x, pixel := range was {
			if pixel != is[x] && math.Abs(grey(pixel)-grey(is[x])) > 40 {
				n++
			}
		}
	}
	return n
}

func TestACounterShowsInItsOwnHoleAndCountOnly(t *testing.T) {
	for _, name := range []string{"mangala+six", "mangala", "lamlameta", "kalah"} {
		p := must(engine.ParseRuleset(name)).Start()
		for _, near := range sides {
			v, margin := viewOf(name, near), rowMargin
			if v.endStores {
				margin += endStoreWidth + gap
			}
			before := v.drawn(sceneOf(p))
			for i := range 2 * p.Columns() {
				h, s := engine.Hole{Side: sides[i%2], Column: i / 2}, sceneOf(p)
				s.hole(h).count++
				after := v.drawn(s)

				// Where the hole ought to be, worked out apart from the layout.
				column, pitch, middle := h.Column, (width-2*margin)/p.Columns(), before.Rect.Dy()/2
				if near == engine.North {
					column = p.Columns() - 1 - column
				}
				left := margin + column*(width-2*margin)/p.Columns()
				cell := image.Rect(left, 0, left+pitch, middle)
				if h.Side == near {
					cell = cell.Add(image.Pt(0, middle))
				}
				all, inCell := contrasting(before, after, before.Rect), contrasting(before, after, cell)
				inHole := contrasting(before, after, v.bowl(h).bounds())
				if all != inCell || inHole < 100 || inCell-inHole < 50 {
					t.Errorf("%s from %v, %v: %d pixels changed, %d in its column, %d in the hole", name, near, h, all, inCell, inHole)
				}
			}
		}
	}
}

func TestEveryCountLooksDifferent(t *testing.T) {
	v := viewOf("lamlameta", engine.South)
	holes, stores := map[string]bool{}, map[string]bool{}
	for n := range 100 {
		var s scene
		s.holes[engine.South][0].count, s.seats[engine.North].won = n, n
		pix := v.drawn(s).Pix
		stores[string(pix[:len(pix)/2])], holes[string(pix[len(pix)/2:])] = true, true
	}
	if len(holes) != 100 || len(stores) != 100 {
		t.Errorf("100 counts gave %d pictures of a hole and %d of a store", len(holes), len(stores))
	}
}

func TestMarksDifferWithoutColour(t *testing.T) {
	v := viewOf("lamlameta", engine.South)
	drawn := map[string]canvas{}
	for name, mark := range map[string]func(*scene){
		"nothing":    func(*scene) {},
		"closed":     func(s *scene) { s.holes[0][3].closed = true },
		"began":      func(s *scene) { s.holes[0][3].began = true },
		"reached":    func(s *scene) { s.holes[0][3].reached = true },
		"both":       func(s *scene) { s.holes[0][3] = holeState{began: true, reached: true} },
		"pair":       func(s *scene) { s.holes[0][3].count = 2 },
		"two":        func(s *scene) { s.holes[0][3].count, s.opening = 2, true },
		"skipped":    func(s *scene) { s.holes[0][3].skipped = true },
		"taken":      func(s *scene) { s.holes[0][3].taken = 2 },
		"gained":     func(s *scene) { s.seats[0].gained = 2 },
		"south next": func(s *scene) { s.seats[0].toMove = true },
		"north next": func(s *scene) { s.seats[1].toMove = true },
		"south won":  func(s *scene) { s.seats[0].winner = true },
		"north won":  func(s *scene) { s.seats[1].winner = true },
	} {
		var s scene
		mark(&s)
		c := v.drawn(s)
		for other, d := range drawn {
			if n := contrasting(c, d, c.Rect); n < 200 {
				t.Errorf("in grey, %q and %q differ in only %d pixels", name, other, n)
			}
		}
		drawn[name] = c
	}
}

func TestAnAnimationRunsFromBeforeToAfterWithinItsSize(t *testing.T) {
	turns := []turn{
		turnOf("kalah c f", 2),
		turnOf("mangala a =", 1),
		turnOf("lamlameta 0,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/23:25/? s", 1),
	}
	for _, record := range heavy {
		turns = append(turns, turnOf(record, 1))
	}
	for _, turn := range turns {
		rules, moves := turn.rules, turn.moves
		tr, last := moves[0], moves[len(moves)-1]
		file := must(Turn(rules, moves, engine.North))
		film := must(gif.DecodeAll(bytes.NewReader(file)))
		if len(file) > 2_000_000 {
			t.Errorf("%v: %d bytes", tr.Before, len(file))
		}
		if film.LoopCount != 0 {
			t.Errorf("%v: does not loop for ever", tr.Before)
		}
		if !same(flatten(film.Image[0]), decoded(Position(rules, tr.Before, nil, engine.North))) {
			t.Errorf("%v: the first frame is not the position before", tr.Before)
		}
		if !same(flatten(film.Image...), decoded(Position(rules, last.After, &last, engine.North))) {
			t.Errorf("%v: the last frame is not the position after", tr.Before)
		}
		if rest := film.Delay[len(film.Delay)-1]; rest < 200 {
			t.Errorf("%v: rests %d hundredths of a second at the end", tr.Before, rest)
		}
	}
}

func TestASownStoreLiesBetweenTheRowsEnds(t *testing.T) {
	for _, near := range sides {
		v := viewOf("kalah", near)
		before := v.drawn(scene{})
		for _, side := range sides {
			var s scene
			s.seats[side].won = 20
			end := image.Rect(0, 0, rowMargin+endStoreWidth, before.Rect.Dy())
			if side == near {
				end = end.Add(image.Pt(width-end.Dx(), 0))
			}
			after, store := v.drawn(s), v.half(side).store
			if n := contrasting(before, after, end); n < 2000 || n != contrasting(before, after, before.Rect) || store.centre.y != v.centre.y {
				t.Errorf("from %v, %v's store is at %v and changed %d pixels at its end", near, side, store.centre, n)
			}
		}
	}
}

func TestBoardsAreSmall(t *testing.T) {
	records := append(slices.Collect(maps.Values(heavy)),
		"mangala+six 5,5,5,5,5,5/5,5,5,5,5,5/0:0/s =",
		"mangala+six 1,3,3,3,3,3/3,3,3,3,3,3/13:13/s a",
		"mangala 1,3,3,3,3,3,3/3,3,3,3,3,3,3/15:15/s a",
		"mangala+six 1,1,1,1,1,1/1,1,1,1,1,1/24:24/s =",
		"kalah 3,3,3,3,3,3/3,3,3,3,3,3/6:6/s d",
		"lamlameta 1,2,2,2,2,2,2,2,2,2,2,3/2,2,2,2,2,2,2,2,2,2,2,2/0:0/s =")
	var turns []turn
	for _, record := range records {
		turns = append(turns, turnOf(record, 1))
	}
	for twenty := range slices.Chunk(randomMoves(), 20) {
		turns = append(turns, twenty[len(twenty)-1])
	}
	for _, turn := range turns {
		tr := turn.moves[0]
		if size := len(must(Position(turn.rules, tr.After, &tr, engine.South))); size > 100_000 {
			t.Errorf("%v: %d bytes", tr.After, size)
		}
	}
}

func TestAChartPutsEachLeadOnItsOwnersSide(t *testing.T) {
	c := decoded(Chart("", 1, []float64{10, 10, 10, -10, -10, -10}, []int{3}))
	colourAt := func(x, y float64) rgb {
		at := c.At(int(plot.centre.x+x*plot.half.x), int(plot.centre.y+y*plot.half.y)).(color.RGBA)
		return rgb{float64(at.R), float64(at.G), float64(at.B)}
	}
	got := [...]rgb{colourAt(-0.8, 0.5), colourAt(-0.8, -0.5), colourAt(0.8, 0.5), colourAt(0.8, -0.5)}
	if want := [...]rgb{sideColours[engine.South], background, background, sideColours[engine.North]}; got != want {
		t.Errorf("the quarters are %v, want %v", got, want)
	}
	if _, err := Chart("", 1, nil, nil); err == nil {
		t.Error("drew no leads")
	}
}

func TestAChartsTitleFitsAboveThePlot(t *testing.T) {
	leads := []float64{0, 0}
	bare, top := decoded(Chart("", 1, leads, nil)), image.Rect(rowMargin-2, 0, width-rowMargin+2, 96)
	for _, title := range []string{"ÇĞİÖŞÜ çğıöşü", strings.Repeat("A long title ", 6)} {
		titled := decoded(Chart(title, 1, leads, nil))
		if n := contrasting(bare, titled, top); n < 1000 || n != contrasting(bare, titled, bare.Rect) {
			t.Errorf("%q changed %d pixels above the plot, of %d", title, n, contrasting(bare, titled, bare.Rect))
		}
	}
}

func TestAChartRefusesATitleThatTheFontLacks(t *testing.T) {
	if _, err := Chart("日本", 1, []float64{0}, nil); err == nil {
		t.Error("drew a title with gaps")
	}
}
