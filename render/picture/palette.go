package picture

import (
	"image/color"
	"math"
	"sync"
)

// rgb is an opaque colour, with channels from 0 to 255.
type rgb struct{ r, g, b float64 }

var (
	black      = rgb{0, 0, 0}
	white      = rgb{255, 255, 255}
	background = rgb{33, 30, 30}
	ink        = rgb{46, 26, 14}
	cream      = rgb{255, 247, 226}
	gold       = rgb{255, 208, 74}
	maple      = rgb{214, 165, 106}

	// sideColours match the discs in captions, and differ in lightness as well as hue.
	sideColours = [2]rgb{{30, 116, 214}, {172, 28, 36}}
	// stoneColours mean nothing: they only set a counter apart from its neighbours.
	stoneColours = [...]rgb{{248, 238, 214}, {186, 208, 190}, {238, 204, 140}}
)

// mix returns the colour a share t of the way from c to d.
func (c rgb) mix(d rgb, t float64) rgb {
	return rgb{c.r + (d.r-c.r)*t, c.g + (d.g-c.g)*t, c.b + (d.b-c.b)*t}
}

// woodColour returns the board's wood under a light: 0 is dark, 1 is the flat top.
// Shadows grow redder, as they do in oiled wood.
func woodColour(light float64) rgb {
	if light > 1 {
		return maple.mix(cream, min(1, (light-1)*1.6))
	}
	light = max(0, light)
	return rgb{maple.r * light, maple.g * light * (0.68 + 0.32*light), maple.b * light * (0.5 + 0.5*light)}
}

// A palette is the one set of colours that every picture uses. A byte a pixel
// keeps a PNG small and lets a GIF share the drawing code.
type palette struct {
	colours []rgb
	model   color.Palette
	nearest [1 << (3 * channelBits)]uint8
}

const channelBits = 6

var thePalette = sync.OnceValue(func() *palette {
	p := &palette{colours: []rgb{background, ink, gold, cream}}
	for i := range 60 {
		p.colours = append(p.colours, woodColour(float64(i)/40))
	}
	ramp := func(from, to rgb, steps int) {
		for i := range steps {
			p.colours = append(p.colours, from.mix(to, float64(i)/float64(steps)))
		}
	}
	ramp(black, background, 6)
	ramp(cream, ink, 10)
	ramp(gold, ink, 8)
	ramp(white, background, 8)
	for _, c := range sideColours {
		ramp(c, white, 9)
		ramp(c, maple, 7)
		ramp(c, black, 8)
	}
	for _, c := range stoneColours {
		ramp(c, ink, 22)
		ramp(c, white, 5)
	}
	for _, c := range p.colours {
		p.model = append(p.model, color.RGBA{uint8(c.r), uint8(c.g), uint8(c.b), 255})
	}
	p.fillNearest()
	return p
})

func (p *palette) fillNearest() {
	const mask, step = 1<<channelBits - 1, 256 >> channelBits
	level := func(bits int) float64 { return float64(bits&mask*step) + step/2 }
	for key := range p.nearest {
		want, least := rgb{level(key >> (2 * channelBits)), level(key >> channelBits), level(key)}, math.Inf(1)
		for i, c := range p.colours {
			r, g, b := c.r-want.r, c.g-want.g, c.b-want.b
			if d := r*r + 2*g*g + b*b; d < least {
				least, p.nearest[key] = d, uint8(i)
			}
		}
	}
}

// index returns the entry closest to c.
func (p *palette) index(c rgb) uint8 {
	const drop = 8 - channelBits
	return p.nearest[int(c.r)>>drop<<(2*channelBits)|int(c.g)>>drop<<channelBits|int(c.b)>>drop]
}
