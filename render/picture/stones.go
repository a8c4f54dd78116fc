package picture

import (
	"cmp"
	"math"
	"slices"
)

// maxDrawn is how many counters a bowl shows. The number beside it is always exact.
const maxDrawn = 72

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
		for pixel, p := range pixels(shadow.grown(4).bounds()) {
			fromLight := p.times(1 / radius).minus(point{-0.3, -0.38}).length()
			lit := colour.mix(ink, 0.5*smooth((fromLight-0.45)/1.2)).mix(white, 0.85*smooth(1.2-fromLight*3))
			cover, shade := clamp(0.5-body.distance(p)), 0.6*smooth(0.55-shadow.distance(p)/6)
			if opacity := cover + shade*(1-cover); opacity > 0.02 {
				s.sprites[i] = append(s.sprites[i], spritePixel{pixel, black.mix(lit, cover/opacity), opacity})
			}
		}
	}
	return s
}

// pile finds places for counters in b. They cover the floor first, where they can
// be counted, and then heap up. The seed varies the pattern.
func (s stones) pile(b box, seed int) []place {
	floor := b.grown(-s.radius - 2)
	spots := spotsIn(floor, seed)

	// The first counter lies off centre, so that a pair shares the middle. Which way
	// it lies decides how many more fit.
	var points []point
	for try := range 12 {
		sin, cos := math.Sincos(2 * math.Pi * hash01(seed, try))
		if layer := s.layer(b.centre.plus(point{cos, sin}.times(s.radius)), spots); len(layer) > len(points) {
			points = layer
		}
	}

	// Each later counter settles in the widest dip, and so hides the least.
	room := make([]float64, len(spots))
	for i, p := range spots {
		room[i] = 2*s.radius - floor.distance(p)
	}
	places := make([]place, maxDrawn)
	for n := range places {
		if n == len(points) {
			points = append(points, spots[slices.Index(room, slices.Max(room))])
		}
		for i, p := range spots {
			room[i] = min(room[i], p.minus(points[n]).length()-floor.distance(p)/3)
		}
		places[n] = place{points[n], (seed + n + n/4) % len(stoneColours)}
	}
	return places
}

// spotsIn scatters points over b, and lists them from the middle outward.
func spotsIn(b box, seed int) (spots []point) {
	for i := range 1500 {
		p := b.centre.plus(point{(2*hash01(i, 2*seed) - 1) * b.half.x, (2*hash01(i, 2*seed+1) - 1) * b.half.y})
		if b.distance(p) <= 0 {
			spots = append(spots, p)
		}
	}
	slices.SortFunc(spots, func(p, q point) int {
		return cmp.Compare(p.minus(b.centre).length(), q.minus(b.centre).length())
	})
	return spots
}

// layer lays a counter at first, and then at each spot where one still fits.
func (s stones) layer(first point, spots []point) []point {
	laid := []point{first}
	for _, p := range spots {
		if !slices.ContainsFunc(laid, func(q point) bool { return p.minus(q).length() < 1.9*s.radius }) {
			laid = append(laid, p)
		}
	}
	return laid
}

// drawCounters draws the first n counters of a bowl.
func (c canvas) drawCounters(s stones, b bowl, n int) {
	for _, p := range b.places[:max(0, min(n, len(b.places)))] {
		c.stamp(s.sprites[p.colour], p.point)
	}
}
