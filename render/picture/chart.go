package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"

	"mancalabot/engine"
)

const (
	chartHeight = 620
	titleSize   = 46
	pinPitch    = 58 // between the heights of pins
)

// plot is where a chart's line may go. Its title and labels stand outside.
var plot = box{centre: point{500, 330}, half: point{350, 200}}

// Chart returns a PNG of south's lead before each move, of which the first has
// the number first. North's lead is drawn upwards and south's downwards, as they sit.
// Each of the pinned moves is labelled with its number.
func Chart(title string, first int, leads []float64, pinned []int) ([]byte, error) {
	if len(leads) == 0 {
		return nil, errors.New("cannot chart no leads")
	}
	const step = 5
	ch := chart{newCanvas(image.Rect(0, 0, width, chartHeight)), newTypeface(38, alphabet), first, leads, step}
	for _, lead := range leads {
		ch.reach = max(ch.reach, math.Ceil(math.Abs(lead)/step)*step)
	}
	if err := ch.drawTitle(title); err != nil {
		return nil, err
	}
	ch.drawAreas()
	ch.drawAxes()
	for i := 1; i < len(leads); i++ {
		ch.fill(line{ch.at(i - 1), ch.at(i), 4}, white)
	}
	ch.drawPins(pinned)
	return ch.png()
}

type chart struct {
	canvas
	face  typeface
	first int
	leads []float64
	reach float64 // the lead at the plot's edge
}

func (c chart) span() float64 { return float64(max(1, len(c.leads)-1)) }

// at returns the place of the ith lead.
func (c chart) at(i int) point {
	return plot.centre.plus(point{plot.half.x * (2*float64(i)/c.span() - 1), plot.half.y * c.leads[i] / c.reach})
}

// drawTitle makes a long title smaller, so that it fits.
func (c chart) drawTitle(title string) error {
	const room = width - 2*rowMargin
	face := newTypeface(titleSize, title)
	for _, r := range title {
		if face.glyphs[r].mask == nil {
			return fmt.Errorf("the font lacks %q", r)
		}
	}
	if face.width(title) > room {
		face = newTypeface(titleSize*room/face.width(title), title)
	}
	c.write(face, title, point{width / 2, 52}, cream)
	return nil
}

// drawAreas fills between the line and the axis in the leader's colour.
func (c chart) drawAreas() {
	left, last := plot.centre.x-plot.half.x, len(c.leads)-1
	for x := 0.5; x < 2*plot.half.x; x++ {
		along := x / (2 * plot.half.x) * c.span()
		i := min(int(along), last)
		y, side := c.at(i).toward(c.at(min(i+1, last)), along-float64(i)).y, engine.South
		if y < plot.centre.y {
			side = engine.North
		}
		c.fill(box{centre: point{left + x, (y + plot.centre.y) / 2}, half: point{1, math.Abs(y-plot.centre.y) / 2}}, sideColours[side])
	}
}

func (c chart) drawAxes() {
	labelX := plot.centre.x - plot.half.x - 84
	for side, sign := range [...]float64{engine.South: 1, engine.North: -1} {
		edge := plot.centre.y + sign*plot.half.y
		c.fill(box{centre: point{plot.centre.x, edge}, half: point{plot.half.x, 1}}, background.mix(white, 0.25))
		c.label(c.face, "+"+strconv.Itoa(int(c.reach)), point{labelX, edge}, sideColours[side], cream)
	}
	c.fill(box{centre: plot.centre, half: point{plot.half.x, 1.5}}, cream)
	c.write(c.face, "0", point{labelX, plot.centre.y}, cream)

	lastMove := max(0, len(c.leads)-2) // the last lead is the one at the end
	for _, i := range []int{0, lastMove / 2, lastMove} {
		c.write(c.face, strconv.Itoa(c.first+i), point{c.at(i).x, chartHeight - 44}, cream)
	}
}

// drawPins draws the labels last, so that no pin's line crosses a number.
func (c chart) drawPins(moves []int) {
	tags := make([]point, len(moves))
	for n, move := range moves {
		if i := move - c.first; i >= 0 && i < len(c.leads) {
			// The labels take turns in height, since slips often come together.
			tags[n] = point{c.at(i).x, plot.centre.y - math.Copysign(50+pinPitch*float64(n%3), c.leads[i])}
			c.fill(line{c.at(i), tags[n], 4}, gold)
			c.fill(disc(c.at(i), 10), gold)
		}
	}
	for n, tag := range tags {
		if tag != (point{}) {
			c.label(c.face, strconv.Itoa(moves[n]), tag, gold, ink)
		}
	}
}
