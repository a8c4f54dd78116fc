package rating

import (
	"math"
	"testing"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Game{Rating{Value: 1400, Deviation: 30}, 1},
		Game{Rating{Value: 1550, Deviation: 100}, 0},
		Game{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds as it goes, so its last digit may differ by one.
	if math.Abs(got.Value-1464.06) > 0.011 || math.Abs(got.Deviation-151.52) > 0.011 || math.Abs(got.Volatility-0.05999) > 0.000011 {
		t.Errorf("got %+v", got)
	}
}

func TestIdlenessWidensTheDeviationUpToANewcomers(t *testing.T) {
	r := Rating{1600, 200, 0.06}
	if got := r.Idle(1); got.Value != 1600 || math.Abs(got.Deviation-200.27) > 0.01 {
		t.Errorf("after one period: %+v", got)
	}
	if got := r.Idle(1e6); got.Deviation != New().Deviation {
		t.Errorf("after a million: %+v", got)
	}
}

func TestAnUpsetRaisesVolatility(t *testing.T) {
	if got := (Rating{2200, 40, 0.06}).After(Game{Rating{1000, 40, 0.06}, 0}); got.Volatility <= 0.06 || got.Value >= 2200 {
		t.Errorf("got %+v", got)
	}
}
