package seek

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"mancalabot/engine/match"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func waiting(id ID, rating int, waited time.Duration) Seek {
	return Seek{
		ID: id, Player: match.Player{ID: match.PlayerID(fmt.Sprint("telegram:", id))},
		Pool: Pool{Clock: match.Clock{PerMove: time.Hour}}, Rating: rating, Since: noon.Add(-waited),
	}
}

func TestTheNearestRatingWithinReachComesFirst(t *testing.T) {
	type pool = []Seek
	for _, c := range []struct {
		name   string
		waited time.Duration
		pool   pool
		want   []ID
	}{
		{"not oneself", 0, pool{waiting(1, 1500, 0)}, nil},
		{"either side", 0, pool{waiting(2, 1600, 0), waiting(3, 1450, 0), waiting(4, 1601, 0), waiting(5, 1399, 0)}, []ID{3, 2}},
		{"equals by wait", 0, pool{waiting(2, 1550, 0), waiting(3, 1450, time.Second)}, []ID{3, 2}},
		{"nearness before wait", 0, pool{waiting(2, 1510, time.Minute), waiting(3, 1505, 0)}, []ID{3, 2}},
		{"too soon to widen", 14 * time.Second, pool{waiting(2, 1700, 0)}, nil},
		{"own wait widens", 15 * time.Second, pool{waiting(2, 1700, 0), waiting(3, 1701, 0)}, []ID{2}},
		{"their wait widens", 0, pool{waiting(2, 1700, 0), waiting(3, 1900, 30*time.Second)}, []ID{3}},
		{"anybody at last", 2 * time.Minute, pool{waiting(2, -40, 0)}, []ID{2}},
		{"not one that is due to lapse", 0, pool{waiting(2, 1500, time.Hour)}, nil},
		{"a clock set back", -time.Hour, pool{waiting(2, 1600, -time.Hour), waiting(3, 1700, -time.Hour)}, []ID{2}},
	} {
		var got []ID
		for _, s := range suitable(waiting(1, 1500, c.waited), c.pool, noon) {
			got = append(got, s.ID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestASeekIsLookedAtOnlyWhenItWidensOrLapses(t *testing.T) {
	s := waiting(1, 1500, 0)
	var got []time.Duration
	for now := noon; now.Before(lapsesAt(s)); {
		now = nextChange(s, now)
		got = append(got, now.Sub(noon))
	}
	if want := []time.Duration{15 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute, time.Hour}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
