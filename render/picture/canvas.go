package picture

import (
	"image"
	"iter"
	"math"
)

// A canvas paints smooth-edged shapes straight onto the palette.
type canvas struct {
	*image.Paletted
	palette *palette
}

// newCanvas returns a canvas in the background colour.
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
	for pixel, p := range pixels(r.Intersect(c.Rect)) {
		if colour, opacity := shader(p); opacity > 0 {
			c.blend(pixel.X, pixel.Y, colour, opacity)
		}
	}
}

// pixels yields each pixel of r and its centre.
func pixels(r image.Rectangle) iter.Seq2[image.Point, point] {
	return func(yield func(image.Point, point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y), point{float64(x) + 0.5, float64(y) + 0.5}) {
					return
				}
			}
		}
	}
}

// fill paints s. Nothing changes within the distance to the edge, so it takes that
// many pixels at a time.
func (c canvas) fill(s shape, colour rgb) {
	r, solid := s.bounds().Intersect(c.Rect), c.palette.index(colour)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; {
			d := s.distance(point{float64(x) + 0.5, float64(y) + 0.5})
			run := max(1, min(int(math.Abs(d)), r.Max.X-x))
			if d <= -0.5 {
				inside := c.Pix[c.PixOffset(x, y):][:run]
				for i := range inside {
					inside[i] = solid
				}
			} else if d < 0.5 {
				c.blend(x, y, colour, 0.5-d)
			}
			x += run
		}
	}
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
type sprite []spritePixel

type spritePixel struct {
	at      image.Point
	colour  rgb
	opacity float64
}

func (c canvas) stamp(s sprite, at point) {
	origin := at.pixel()
	for _, dot := range s {
		if p := origin.Add(dot.at); p.In(c.Rect) {
			c.blend(p.X, p.Y, dot.colour, dot.opacity)
		}
	}
}
