package picture

import (
	"testing"

	"mancalabot/engine"
)

func TestAChartPutsEachLeadOnItsOwnersSide(t *testing.T) {
	c := decoded(Chart(1, []float64{10, 10, 10, -10, -10, -10}, []int{3}))
	colourAt := func(x, y float64) rgb {
		at := c.RGBAAt(int(plot.centre.x+x*plot.half.x), int(plot.centre.y+y*plot.half.y))
		return rgb{float64(at.R), float64(at.G), float64(at.B)}
	}
	got := [...]rgb{colourAt(-0.8, 0.5), colourAt(-0.8, -0.5), colourAt(0.8, 0.5), colourAt(0.8, -0.5)}
	if want := [...]rgb{sideColours[engine.South], background, background, sideColours[engine.North]}; got != want {
		t.Errorf("the quarters are %v, want %v", got, want)
	}
	if _, err := Chart(1, nil, nil); err == nil {
		t.Error("drew no leads")
	}
}
