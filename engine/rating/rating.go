// Package rating is Glicko-2, as in Mark Glickman's "Example of the Glicko-2
// system". Its names for the intermediate quantities are the paper's.
package rating

import "math"

const (
	centre = 1500
	// scale converts between the Glicko scale and the one that the sums use.
	scale        = 173.7178
	maxDeviation = 350
	// tau limits how fast volatility changes.
	tau       = 0.5
	tolerance = 1e-6
)

// Rating is a player's strength, and how sure we are of it. Its JSON is the stored format.
type Rating struct {
	Value      float64 `json:"value"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
}

// New returns the rating of somebody who has never played.
func New() Rating { return Rating{centre, maxDeviation, 0.06} }

// Provisional reports whether too few games stand behind r to rely on it.
func (r Rating) Provisional() bool { return r.Deviation > 110 }

// Game is one result: a Score of 1 for a win, 0.5 for a draw and 0 for a loss.
type Game struct {
	Opponent Rating
	Score    float64
}

// Idle returns r after some rating periods without a game.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, math.Sqrt(max(periods, 0))*r.Volatility*scale), maxDeviation)
	return r
}

// After returns r at the end of a rating period that held these games. There must be at least one.
func (r Rating) After(games ...Game) Rating {
	mu, phi := (r.Value-centre)/scale, r.Deviation/scale
	var information, surprise float64
	for _, game := range games {
		g := 1 / math.Sqrt(1+3*square(game.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-(game.Opponent.Value-centre)/scale)))
		information += g * g * expected * (1 - expected)
		surprise += g * (game.Score - expected)
	}
	v := 1 / information
	sigma := volatility(r.Volatility, phi, v, v*surprise)
	phi = 1 / math.Sqrt(1/(square(phi)+square(sigma))+information)
	return Rating{centre + scale*(mu+square(phi)*surprise), min(scale*phi, maxDeviation), sigma}
}

// volatility finds the new volatility by the Illinois method.
func volatility(sigma, phi, v, delta float64) float64 {
	start, spread := math.Log(square(sigma)), square(phi)+v
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(square(delta)-spread-e)/(2*square(spread+e)) - (x-start)/square(tau)
	}
	a, b := start, start-tau
	if square(delta) > spread {
		b = math.Log(square(delta) - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
