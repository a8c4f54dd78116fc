package search

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"mancalabot/engine"
)

var long = flag.Bool("long", false, "prove the published values of Kalah, which takes minutes")

const testMemory = 8 << 20

func TestKalahHasItsKnownValues(t *testing.T) {
	if !*long {
		t.Skip("it needs -long")
	}
	prover := Prover{Memory: 2 << 30, Threads: 2}
	for record, want := range map[string][]int{
		"kalah":        {-14, -10, 8, -2, -8, 4},
		"kalah+seeds3": {-14, -16, -10, -2, 2, 0},
	} {
		if s := must(prover.Solve(t.Context(), parse(record))); !slices.EqualFunc(s.Moves, want, func(m MoveBounds, lead int) bool { return m.Bounds == Bounds{lead, lead} }) {
			t.Errorf("%s: got %+v, want %v", record, s, want)
		}
	}
}

type solvedPosition struct {
	Record engine.Game
	Score  int
	Best   []string
}

func readSolved(t *testing.T, path string) (all []solvedPosition) {
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		t.Skip(path, "is absent")
	}
	for line := range bytes.Lines(must(data, err)) {
		var p solvedPosition
		if err := json.Unmarshal(line, &p); err != nil {
			t.Fatal(err)
		}
		all = append(all, p)
	}
	if len(all) == 0 {
		t.Fatal(path, "is empty")
	}
	return all
}

func TestSolveAgreesWithIrvingsSolver(t *testing.T) {
	prover := Prover{Memory: 256 << 20, Threads: 2, ValueOnly: true}
	for _, want := range readSolved(t, "../../../shared/games/kalah-solved.jsonl") {
		s := must(prover.Solve(t.Context(), want.Record))
		if s.Value() != (Bounds{want.Score, want.Score}) || !slices.Equal(s.Best().Letters(), want.Best) {
			t.Errorf("%v: got %+v, want %d by %v", want.Record, s, want.Score, want.Best)
		}
	}
}

func TestSolveAgreesWithBruteForceInEveryGame(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, rules := range engine.Games() {
		prover, checked := Prover{Memory: testMemory, Threads: 2}, 0
		for try := 0; checked < 5; try++ {
			if try == 2000 {
				t.Fatalf("%v: too few endings are short enough to check", rules)
			}
			g := scattered(rules, 3+random.IntN(3), random)
			if try%2 == 0 {
				g = drifted(g, random)
			}
			if _, ok := bruteForce(g, 9); !ok || len(g.LegalMoves()) < 2 {
				continue
			}
			checked++
			for _, m := range must(prover.Solve(t.Context(), g)).Moves {
				want, _ := bruteForce(must(g.Play(m.Move)), 9)
				if want *= 1 - 2*int(g.Position().Turn()); m.Bounds != (Bounds{want, want}) {
					t.Errorf("%v: got %+v, want %d", g, m, want)
				}
			}
		}
	}
}

func TestAStoppedSolveGivesTheBoundsReached(t *testing.T) {
	for record, value := range map[string]int{"kalah": 8, "mangala-modern": 0, "mangala": 0} {
		ctx, stop := context.WithCancel(t.Context())
		prover := Prover{Memory: testMemory, Threads: 2, Progress: func(s Solution) {
			if s.Nodes > 20_000 {
				stop()
			}
		}}
		s := must(prover.Solve(ctx, parse(record)))
		if got := s.Value(); s.Finished() || s.Best() != 0 || got.Low > value || got.High < value || s.Nodes <= 20_000 {
			t.Errorf("%s: got %+v", record, s)
		}
		stop()
	}
}

func TestProgressComesOftenWherePlayGoesInCircles(t *testing.T) {
	const mostBetween = 2000
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var last uint64
	prover := Prover{Memory: testMemory, Threads: 1, Progress: func(s Solution) {
		if s.Nodes < last || s.Nodes > last+mostBetween {
			t.Errorf("%d nodes were reported after %d", s.Nodes, last)
		}
		if last = s.Nodes; last > 40_000 {
			stop()
		}
	}}
	if s := must(prover.Solve(ctx, parse("oware"))); s.Nodes != last {
		t.Errorf("%d nodes in all, but %d in the last report", s.Nodes, last)
	}
}

func TestSolveLeavesRoomToBuildAnEndingTable(t *testing.T) {
	oware := parse("oware").Ruleset()
	// The table takes 18.6 MB, and 29 MB more while it is built.
	if got := memoryForTable(oware, 90e6); got < 47e6 || got > 48e6 {
		t.Errorf("of 90 MB the table gets %d bytes", got)
	}
	if got := memoryForTable(oware, 80e6); got != 0 {
		t.Errorf("of 80 MB the table gets %d bytes", got)
	}
}
