package contest

import (
	"errors"
	"slices"
	"testing"

	"mancalabot/engine"
)

func TestACorrectionDecidesWhoGoesOn(t *testing.T) {
	c, _ := started(t, Knockout, 4, 0).NextRound(false)
	if _, err := c.Correct(0, 0); !errors.Is(err, ErrNoSuchResult) {
		t.Errorf("a pairing that is being played: %v", err)
	}
	c = playRound(c, favouriteWins)
	for _, halves := range []int{-1, 1, 2, 3} {
		if _, err := c.Correct(0, halves); !errors.Is(err, ErrNoSuchResult) {
			t.Errorf("%d half points: %v", halves, err)
		}
	}
	if _, err := c.Withdraw(3).Correct(0, 0); !errors.Is(err, ErrWinnerIsOut) {
		t.Errorf("a win for somebody who has left: %v", err)
	}
	corrected, err := c.Correct(0, 0)
	last, _ := corrected.NextRound(false)
	if got := last.Current(); err != nil || got[0].Players != [2]Number{3, 1} || got[1].Players != [2]Number{0, 2} || c.Current()[0].Corrected {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestACorrectionForgivesAMissedDeadlineOnce(t *testing.T) {
	c := started(t, RoundRobin, 4, 0)
	for range 2 {
		c, _ = c.NextRound(false)
		c = playRound(c, func(p Pairing) (engine.Result, Ending) {
			result, _ := favouriteWins(p)
			return result, Missed
		})
	}
	pairing := slices.IndexFunc(c.Current(), func(p Pairing) bool { return slices.Contains(p.Players[:], 3) })
	if !c.Players[3].Withdrawn {
		t.Fatalf("got %+v", c.Players)
	}
	for _, halves := range []int{1, 0, 2} {
		var err error
		if c, err = c.Correct(pairing, halves); err != nil || c.Players[3].Missed != 1 || c.Players[3].Withdrawn {
			t.Errorf("after %d half points: %+v, %v", halves, c.Players[3], err)
		}
	}
}

func TestAKnockoutsPlacesAndWhatTheyAreWorthInASeason(t *testing.T) {
	for players, want := range map[int][2][]int{
		2: {{1, 2}, {2, 1}},
		3: {{1, 2, 3}, {3, 2, 1}},
		4: {{1, 2, 3, 4}, {4, 3, 2, 1}},
		8: {{1, 2, 3, 4, 5, 5, 5, 5}, {8, 7, 6, 5, 1, 1, 1, 1}},
	} {
		c := playOut(started(t, Knockout, players, 0), favouriteWins)
		var places []int
		for i, s := range c.Standings() {
			if places = append(places, s.Place); s.Player != Number(i) {
				t.Errorf("of %d, player %d is in line %d", players, s.Player, i)
			}
		}
		if points := c.SeasonPoints(c.Standings()); !slices.Equal(places, want[0]) || !slices.Equal(points, want[1]) {
			t.Errorf("of %d, the places are %v and the points %v", players, places, points)
		}
	}
}
