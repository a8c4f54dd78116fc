package picture

import (
	"errors"
	"image"
	"math"
	"strconv"
	"sync"

	"mancalabot/engine"
)

const chartHeight = 520

// plot is where a chart's line may go. Its labels stand outside.
var plot = box{centre: point{500, 250}, half: point{360, 190}}

var chartTypeface = sync.OnceValues(func() (typeface, error) { return newTypeface(34) })

// Chart returns a PNG of south's lead before each move, of which the first has the
// number first. North's lead is drawn upwards and south's downwards, as they sit. The
// marked moves are labelled with their numbers.
func Chart(first int, leads []float64, marked []int) ([]byte, error) {
	face, err := chartTypeface()
	if err != nil || len(leads) == 0 {
		return nil, errors.Join(errors.New("cannot draw the chart"), err)
	}
	const step = 5
	reach := float64(step)
	for _, lead := range leads {
		reach = max(reach, math.Ceil(math.Abs(lead)/step)*step)
	}
	left, span := plot.centre.x-plot.half.x, float64(max(1, len(leads)-1))
	at := func(i int) point {
		return point{left + 2*plot.half.x*float64(i)/span, plot.centre.y + plot.half.y*leads[i]/reach}
	}

	c := newCanvas(image.Rect(0, 0, width, chartHeight))
	for side, sign := range [...]float64{engine.South: 1, engine.North: -1} {
		edge := plot.centre.y + sign*plot.half.y
		c.fill(box{centre: point{plot.centre.x, edge}, half: point{plot.half.x, 1}}, background.mix(white, 0.25))
		c.label(face, "+"+strconv.Itoa(int(reach)), point{left - 70, edge}, sideColours[side], cream)
	}
	for x := 0.5; x < 2*plot.half.x; x++ {
		along := x / (2 * plot.half.x) * span
		i := min(int(along), len(leads)-1)
		y, side := at(i).toward(at(min(i+1, len(leads)-1)), along-float64(i)).y, engine.South
		if y < plot.centre.y {
			side = engine.North
		}
		c.fill(box{centre: point{left + x, (y + plot.centre.y) / 2}, half: point{1, math.Abs(y-plot.centre.y) / 2}}, sideColours[side])
	}
	c.fill(box{centre: plot.centre, half: point{plot.half.x, 1.5}}, cream)
	c.write(face, "0", point{left - 70, plot.centre.y}, cream)
	for i := 1; i < len(leads); i++ {
		c.fill(line{at(i - 1), at(i), 4}, white)
	}
	for _, i := range []int{0, (len(leads) - 1) / 2, len(leads) - 1} {
		c.write(face, strconv.Itoa(first+i), point{at(i).x, chartHeight - 36}, cream)
	}
	for n, move := range marked {
		if i := move - first; i >= 0 && i < len(leads) {
			// The labels take turns in height, since slips often come together.
			tag := point{at(i).x, plot.centre.y - math.Copysign(50+55*float64(n), leads[i])}
			c.fill(line{at(i), tag, 3}, gold)
			c.fill(disc(at(i), 9), gold)
			c.label(face, strconv.Itoa(move), tag, gold, ink)
		}
	}
	return c.png()
}
