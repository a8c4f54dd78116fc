package picture

import (
	"image"
	"math"
)

// point is a place or a direction in pixels, with y running down.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) length() float64       { return math.Sqrt(p.dot(p)) }

// toward returns the point a share t of the way from p to q.
func (p point) toward(q point, t float64) point { return p.plus(q.minus(p).times(t)) }

func (p point) pixel() image.Point { return image.Pt(int(math.Round(p.x)), int(math.Round(p.y))) }

// clamp holds v between 0 and 1. It runs for each pixel, where min and max are slower.
func clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

// A shape is known by the distance to its edge, which is negative inside. That
// one number gives smooth edges, outlines and shading alike.
type shape interface {
	distance(p point) float64
	bounds() image.Rectangle
}

// box is a rectangle with round corners.
type box struct {
	centre, half point
	corner       float64
}

func disc(centre point, radius float64) box { return pill(centre, point{radius, radius}) }

func pill(centre, half point) box { return box{centre, half, min(half.x, half.y)} }

func (b box) grown(by float64) box {
	return box{b.centre, b.half.plus(point{by, by}), max(0, b.corner+by)}
}

func (b box) moved(by point) box { return box{b.centre.plus(by), b.half, b.corner} }

func (b box) distance(p point) float64 {
	x := math.Abs(p.x-b.centre.x) - b.half.x + b.corner
	y := math.Abs(p.y-b.centre.y) - b.half.y + b.corner
	switch {
	case x > 0 && y > 0:
		return point{x, y}.length() - b.corner
	case x > y:
		return x - b.corner
	}
	return y - b.corner
}

func (b box) bounds() image.Rectangle {
	return image.Rectangle{b.centre.minus(b.half).pixel(), b.centre.plus(b.half).pixel()}.Inset(-1)
}

// line is a stroke with round ends.
type line struct {
	from, to point
	width    float64
}

func (l line) distance(p point) float64 {
	along := l.to.minus(l.from)
	t := clamp(p.minus(l.from).dot(along) / max(along.dot(along), 1e-9))
	return p.minus(l.from.toward(l.to, t)).length() - l.width/2
}

func (l line) bounds() image.Rectangle {
	return image.Rectangle{l.from.pixel(), l.to.pixel()}.Canon().Inset(-int(l.width/2) - 2)
}

// polygon is the area inside its corners.
type polygon []point

// star returns a regular star with its first tip along the direction tip. With
// three tips and a waist of a half it is a triangle.
func star(centre, tip point, tips int, waist float64) polygon {
	g := make(polygon, 2*tips)
	for i := range g {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(tips))
		ray := point{tip.x*cos - tip.y*sin, tip.x*sin + tip.y*cos}
		if i%2 == 1 {
			ray = ray.times(waist)
		}
		g[i] = centre.plus(ray)
	}
	return g
}

func triangle(centre, tip point) polygon { return star(centre, tip, 3, 0.5) }

func (g polygon) distance(p point) float64 {
	least, sign, a := math.Inf(1), 1.0, g[len(g)-1]
	for _, b := range g {
		least = min(least, line{from: a, to: b}.distance(p))
		if (a.y > p.y) != (b.y > p.y) && p.x < a.x+(p.y-a.y)/(b.y-a.y)*(b.x-a.x) {
			sign = -sign
		}
		a = b
	}
	return sign * least
}

func (g polygon) bounds() (r image.Rectangle) {
	for _, p := range g {
		r = r.Union(disc(p, 1).bounds())
	}
	return r
}

// ring follows the edge of a box, whole or in a number of dashes.
type ring struct {
	around box
	width  float64
	dashes int
}

func (r ring) distance(p point) float64 {
	d := math.Abs(r.around.distance(p)) - r.width/2
	if r.dashes == 0 || d > 1 {
		return d
	}
	from, half, n := p.minus(r.around.centre), r.around.half, float64(r.dashes)
	turns := math.Atan2(from.y/half.y, from.x/half.x) / (2 * math.Pi)
	pitch := math.Pi * (half.x + half.y) / n
	return max(d, (math.Abs(math.Remainder(turns*n, 1))-0.2)*pitch-r.width/4)
}

func (r ring) bounds() image.Rectangle { return r.around.grown(r.width / 2).bounds() }
