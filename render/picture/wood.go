package picture

import (
	"image"
	"math"
)

// drawWood draws the bare board: a bevelled plank with its holes and stores.
func (l *layout) drawWood(r image.Rectangle) canvas {
	c := newCanvas(r)
	plank := box{l.centre, l.centre.minus(point{boardMargin, boardMargin}), 62}
	c.shadow(plank.moved(point{0, 4}), 5, 0.8)
	c.paint(plank.bounds(), func(p point) (rgb, float64) {
		d := plank.distance(p)
		bevel := 1 - smooth(-d/11)
		return woodColour(grain(p) * (1 + bevel*(0.3*towardLight(plank, p)-0.2))), 0.5 - d
	})
	for _, h := range l.halves {
		c.drawBowl(h.store.box)
		for _, hole := range h.holes {
			c.drawBowl(hole.box)
		}
	}
	return c
}

// drawBowl shades a hollow: its near wall is lit, and its far wall is in the rim's shadow.
func (c canvas) drawBowl(b box) {
	const lip = 5
	depth, lit := min(b.half.x, b.half.y), b.moved(point{4, 12})
	c.paint(b.grown(lip).bounds(), func(p point) (rgb, float64) {
		d, away := b.distance(p), -towardLight(b, p)
		wall := 1 - smooth(-d/(depth*0.7))
		inside := 0.43 + wall*(0.17*away-0.02) - 0.13*smooth(0.6+lit.distance(p)/18)
		outside := 1 + (1-smooth(d/lip))*(0.28*away-0.04)
		return woodColour(grain(p)*outside).mix(woodColour(inside), clamp(0.5-d)), lip - d
	})
}

// drawLid closes a hole with a crossed wooden plug.
func (c canvas) drawLid(b box) {
	plug := b.grown(-3)
	c.paint(plug.bounds(), func(p point) (rgb, float64) {
		d := plug.distance(p)
		return woodColour(0.84 + 0.25*(1-smooth(-d/6))*towardLight(plug, p)), 0.5 - d
	})
	arm := b.half.x * 0.42
	for _, to := range [...]point{{arm, arm}, {arm, -arm}} {
		c.fill(line{b.centre.minus(to), b.centre.plus(to), 7}, woodColour(0.36))
	}
}

// towardLight is 1 where the nearest edge of b faces the light, and -1 where it faces away.
func towardLight(b box, p point) float64 {
	return b.distance(p.plus(point{-0.45, -0.89})) - b.distance(p)
}

// grain is the wood's own lightness, about 1. It runs along the rows, where long
// runs of one colour cost a PNG little.
func grain(p point) float64 {
	y := p.y + 46*noise(p.x/330, p.y/150)
	rings := math.Abs(math.Remainder(y/26+2*noise(7, y/60), 1)) * 2
	return 0.95 + 0.08*noise(p.x/500, y/70) + 0.045*noise(p.x/170, y/2.6) - 0.07*rings*rings*rings
}

// noise wanders smoothly between 0 and 1, about once a unit. Neither x nor y may be negative.
func noise(x, y float64) float64 {
	i, j := int(x), int(y)
	u, v := smooth(x-float64(i)), smooth(y-float64(j))
	row := func(j int) float64 { return hash01(i, j)*(1-u) + hash01(i+1, j)*u }
	return row(j)*(1-v) + row(j+1)*v
}

// hash01 gives each pair of numbers a fixed, patternless value from 0 to 1.
func hash01(i, j int) float64 {
	h := uint32(i)*0x9e3779b1 + uint32(j)*0x85ebca77 + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h^h>>16) / (1 << 32)
}
