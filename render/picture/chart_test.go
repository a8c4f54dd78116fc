package picture

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"mancalabot/engine"
)

func TestAChartPutsEachLeadOnItsOwnersSide(t *testing.T) {
	c := decoded(Chart("", 1, []float64{10, 10, 10, -10, -10, -10}, []int{3}))
	colourAt := func(x, y float64) rgb {
		at := c.At(int(plot.centre.x+x*plot.half.x), int(plot.centre.y+y*plot.half.y)).(color.RGBA)
		return rgb{float64(at.R), float64(at.G), float64(at.B)}
	}
	got := [...]rgb{colourAt(-0.8, 0.5), colourAt(-0.8, -0.5), colourAt(0.8, 0.5), colourAt(0.8, -0.5)}
	if want := [...]rgb{sideColours[engine.South], background, background, sideColours[engine.North]}; got != want {
		t.Errorf("the quarters are %v, want %v", got, want)
	}
	if _, err := Chart("", 1, nil, nil); err == nil {
		t.Error("drew no leads")
	}
}

func TestAChartsTitleFitsAboveThePlot(t *testing.T) {
	leads := []float64{0, 0}
	bare, top := decoded(Chart("", 1, leads, nil)), image.Rect(rowMargin-2, 0, width-rowMargin+2, 96)
	for _, title := range []string{"ÇĞİÖŞÜ çğıöşü", strings.Repeat("A long title ", 6)} {
		titled := decoded(Chart(title, 1, leads, nil))
		if n := contrasting(bare, titled, top); n < 1000 || n != contrasting(bare, titled, bare.Rect) {
			t.Errorf("%q changed %d pixels above the plot, of %d", title, n, contrasting(bare, titled, bare.Rect))
		}
	}
}
