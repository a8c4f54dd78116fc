package puzzle

import (
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
)

func TestNoPuzzleRepeatsUntilAllAreSeen(t *testing.T) {
	game := engine.Games()[0]
	var record solverRecord
	seen := map[int]bool{}
	for {
		s := solverAt(record, game)
		p, err := s.next()
		if err != nil {
			t.Fatal(err)
		}
		if seen[p.Number] {
			break
		}
		seen[p.Number] = true
		s.finish(p, len(seen)%2 == 0)
		record = s.record()
	}
	all := puzzle.Rated.All(game)
	for _, p := range all {
		if seen[p.Number] == p.Retired {
			t.Errorf("puzzle %d: set is %t, and so is retired", p.Number, p.Retired)
		}
	}
	if size := len(record.Games[game.Name()].Seen); size > len(all)/8+1 {
		t.Errorf("%d puzzles take %d bytes", len(seen), size)
	}
}

func TestPuzzlesFollowTheSolversRating(t *testing.T) {
	for _, strength := range []int{950, 1200, 1500} {
		s := solverAt(solverRecord{}, engine.Games()[0])
		const early, late = 30, 10
		mean := 0
		for i := range early + late {
			p, err := s.next()
			if err != nil {
				t.Fatal(err)
			}
			if s.finish(p, p.Rating <= strength); i >= early {
				mean += p.Rating / late
			}
		}
		if mean < strength-100 || mean > strength+100 {
			t.Errorf("somebody who solves up to %d is set puzzles of %d", strength, mean)
		}
	}
}
