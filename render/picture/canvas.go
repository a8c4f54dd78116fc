package picture

import "image"

// A canvas paints smooth-edged shapes straight onto the palette.
type canvas struct {
	*image.Paletted
	palette *palette
}

// newCanvas returns a canvas in the colour of the table.
func newCanvas(r image.Rectangle) canvas {
	p := thePalette()
	return canvas{image.NewPaletted(r, p.model), p}
}

// blend lays a colour over one pixel, which must be on the canvas.
func (c canvas) blend(x, y int, colour rgb, opacity float64) {
	pixel := &c.Pix[c.PixOffset(x, y)]
	if opacity < 1 {
		colour = c.palette.colours[*pixel].mix(colour, opacity)
	}
	*pixel = c.palette.index(colour)
}

// paint asks a shader for the colour and opacity of every pixel in r.
func (c canvas) paint(r image.Rectangle, shader func(point) (rgb, float64)) {
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if colour, opacity := shader(point{float64(x) + 0.5, float64(y) + 0.5}); opacity > 0 {
				c.blend(x, y, colour, opacity)
			}
		}
	}
}

func (c canvas) fill(s shape, colour rgb) {
	c.paint(s.bounds(), func(p point) (rgb, float64) { return colour, 0.5 - s.distance(p) })
}

// shadow darkens s, and fades out over blur pixels on either side of its edge.
func (c canvas) shadow(s shape, blur, depth float64) {
	c.paint(s.bounds().Inset(-int(blur)), func(p point) (rgb, float64) {
		return black, depth * smooth(0.5-s.distance(p)/(2*blur))
	})
}

// smooth eases from 0 to 1 as t goes from 0 to 1.
func smooth(t float64) float64 {
	t = clamp(t)
	return t * t * (3 - 2*t)
}

// A sprite is a small picture that is shaded once and stamped many times.
type sprite []speck

type speck struct {
	at      image.Point
	colour  rgb
	opacity float64
}

func newSprite(r image.Rectangle, shader func(point) (rgb, float64)) (s sprite) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if colour, opacity := shader(point{float64(x) + 0.5, float64(y) + 0.5}); opacity > 0.02 {
				s = append(s, speck{image.Pt(x, y), colour, opacity})
			}
		}
	}
	return s
}

func (c canvas) stamp(s sprite, at point) {
	origin := at.pixel()
	for _, speck := range s {
		if p := origin.Add(speck.at); p.In(c.Rect) {
			c.blend(p.X, p.Y, speck.colour, speck.opacity)
		}
	}
}
