package picture

import (
	"cmp"
	"math"
	"slices"
)

// mostDrawn is how many counters a bowl shows. The number beside it is always exact.
const mostDrawn = 72

// A bowl is a hole or a store. Its nth counter always lies in its nth place.
type bowl struct {
	box
	places []place
}

type place struct {
	point
	colour int // in stoneColours
}

// nth returns the place of a counter, counted from 0.
func (b bowl) nth(n int) place { return b.places[max(0, min(n, len(b.places)-1))] }

// stones are counters of one size, in each colour.
type stones struct {
	radius  float64
	sprites [len(stoneColours)]sprite
}

func newStones(radius float64) stones {
	s := stones{radius: radius}
	body := disc(point{}, radius)
	shadow := body.moved(point{1, 2.5})
	for i, colour := range stoneColours {
		s.sprites[i] = newSprite(shadow.grown(4).bounds(), func(p point) (rgb, float64) {
			fromLight := p.times(1 / radius).minus(point{-0.3, -0.38}).length()
			lit := colour.mix(ink, 0.5*smooth((fromLight-0.45)/1.2)).mix(white, 0.85*smooth(1.2-fromLight*3))
			cover, shade := clamp(0.5-body.distance(p)), 0.6*smooth(0.55-shadow.distance(p)/6)
			opacity := cover + shade*(1-cover)
			return black.mix(lit, cover/max(opacity, 1e-9)), opacity
		})
	}
	return s
}

// pile finds places for counters in b. Each rolls as near the middle as the others
// let it, and a full layer starts another on top. The seed varies the pattern.
func (s stones) pile(b box, seed int) []place {
	const tries = 1500
	floor := b.grown(-s.radius - 3)
	var spots []point
	for i := range tries {
		p := b.centre.plus(point{(2*scatter(i, 2*seed) - 1) * floor.half.x, (2*scatter(i, 2*seed+1) - 1) * floor.half.y})
		if floor.distance(p) <= 0 {
			spots = append(spots, p)
		}
	}
	slices.SortFunc(spots, func(p, q point) int {
		return cmp.Compare(p.minus(b.centre).length(), q.minus(b.centre).length())
	})

	places := make([]place, 0, mostDrawn)
	for layer := 0; len(places) < mostDrawn; layer++ {
		// A layer starts off centre, so that two counters share the middle.
		sin, cos := math.Sincos(math.Pi/2 + 1.3*(scatter(seed, tries)-0.5) + 2.4*float64(layer))
		start := len(places)
		lay := func(p point) {
			places = append(places, place{p, int(scatter(len(places), seed+tries) * float64(len(stoneColours)))})
		}
		lay(b.centre.plus(point{cos, sin}.times(s.radius * 1.05)))
		for _, p := range spots {
			touches := func(q place) bool { return p.minus(q.point).length() < 2*s.radius }
			if !slices.ContainsFunc(places[start:], touches) {
				lay(p)
			}
		}
	}
	return places[:mostDrawn]
}

// heap draws the first n counters of a bowl.
func (c canvas) heap(s stones, b bowl, n int) {
	for _, p := range b.places[:max(0, min(n, len(b.places)))] {
		c.stamp(s.sprites[p.colour], p.point)
	}
}
