package picture

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// alphabet is all that a board may write.
const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+−×"

// A typeface is some characters drawn ahead at one size. Unlike a font.Face, it can
// be shared between goroutines.
type typeface struct {
	glyphs map[rune]glyph
	height float64 // of a capital
}

type glyph struct {
	mask    *image.Alpha // placed about the start of the baseline
	advance float64
}

// newTypeface leaves out the characters that the font lacks.
func newTypeface(size float64, characters string) typeface {
	face := must(opentype.NewFace(must(opentype.Parse(gobold.TTF)), &opentype.FaceOptions{Size: size, DPI: 72}))
	defer face.Close()
	t := typeface{glyphs: map[rune]glyph{}}
	for _, r := range characters + "H0" {
		if area, mask, from, advance, ok := face.Glyph(fixed.Point26_6{}, r); ok {
			t.glyphs[r] = glyph{image.NewAlpha(area), float64(advance) / 64}
			draw.Draw(t.glyphs[r].mask, area, mask, from, draw.Src)
		}
	}
	t.height = float64(t.glyphs['H'].mask.Rect.Dy())
	t.glyphs['0'].unslash(size * 0.125)
	return t
}

// unslash redraws the font's zero as a plain oval: on a phone, the slash makes it an 8.
func (g glyph) unslash(stroke float64) {
	r := g.mask.Rect
	half := point{float64(r.Dx()), float64(r.Dy())}.times(0.5)
	edge := pill(point{float64(r.Min.X), float64(r.Min.Y)}.plus(half), half)
	oval := ring{around: edge.grown(-stroke/2 - 0.5), width: stroke}
	for pixel, p := range pixels(r) {
		g.mask.SetAlpha(pixel.X, pixel.Y, color.Alpha{uint8(255 * clamp(0.5-oval.distance(p)))})
	}
}

func (t typeface) width(text string) (w float64) {
	for _, r := range text {
		w += t.glyphs[r].advance
	}
	return w
}

// write centres text on a point. It leaves out what is not in the typeface.
func (c canvas) write(t typeface, text string, centre point, colour rgb) {
	pen := centre.plus(point{-t.width(text) / 2, t.height / 2})
	for _, r := range text {
		g, ok := t.glyphs[r]
		if !ok {
			continue
		}
		origin := pen.pixel()
		c.paint(g.mask.Rect.Add(origin), func(p point) (rgb, float64) {
			return colour, float64(g.mask.AlphaAt(int(p.x)-origin.X, int(p.y)-origin.Y).A) / 255
		})
		pen.x += g.advance
	}
}

// label writes text on a rimmed tag, which is round if the text is short.
func (c canvas) label(t typeface, text string, centre point, face, lettering rgb) {
	radius := t.height * 0.9
	tag := pill(centre, point{max(radius, t.width(text)/2+radius/3), radius})
	c.fill(tag.grown(3), lettering)
	c.fill(tag, face)
	c.write(t, text, centre, lettering)
}
