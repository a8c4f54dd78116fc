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
	if _, more := puzzle.RatedOf(game, len(seen)+1); more {
		t.Errorf("a puzzle came again after %d", len(seen))
	}
	if size := len(record.Games[game.Name()].Seen); size > len(seen)/8+1 {
		t.Errorf("%d puzzles take %d bytes", len(seen), size)
	}
}

func TestPuzzlesFollowTheSolversRating(t *testing.T) {
	for _, strength := range []int{950, 1200, 1500} {
		s := solverAt(solverRecord{}, engine.Games()[0])
		var p puzzle.Rated
		for range 40 {
			var err error
			if p, err = s.next(); err != nil {
				t.Fatal(err)
			}
			s.finish(p, p.Rating <= strength)
		}
		if p.Rating < strength-100 || p.Rating > strength+100 {
			t.Errorf("somebody who solves up to %d is set a puzzle of %d", strength, p.Rating)
		}
	}
}
