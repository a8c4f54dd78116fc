package computer

import (
	"errors"
	"math/rand/v2"
	"testing"

	"mancalabot/engine"
	"mancalabot/engine/match"
)

const liveID match.ID = 7

func guarding(games ...engine.Game) Guard {
	guard := Guard{live: map[rows]match.ID{}, near: map[rows]match.ID{}}
	for i, g := range games {
		guard.protect(liveID+match.ID(i), g)
	}
	return guard
}

// playOn makes up to n random moves, and stops before the game would have none to make.
func playOn(g engine.Game, n int, random *rand.Rand) engine.Game {
	for range n {
		moves := g.LegalMoves()
		if next, _ := g.Play(moves[random.IntN(len(moves))]); AwaitsSowing(next) {
			g = next
		}
	}
	return g
}

func TestTheGuardReachesTwoMovesEachWayInEveryRuleset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range engine.Rulesets() {
		for moves := range 3 {
			// Neither game remembers the other's position.
			before := playOn(engine.NewGame(rules), 10, random).FromHere()
			after := playOn(before, moves, random).FromHere()
			for _, pair := range [][2]engine.Game{{before, after}, {after, before}, {before, after.SouthToMove()}, {after.SouthToMove(), before}} {
				if err := guarding(pair[0]).Check(pair[1]); !errors.Is(err, GuardedError{liveID}) {
					t.Errorf("during %v, %v gets %v", pair[0], pair[1], err)
				}
			}
		}
	}
}

func TestTheGuardFollowsPlayedMovesFurther(t *testing.T) {
	whole := playOn(engine.NewGame(engine.Games()[0]), 24, rand.New(rand.NewPCG(1, 2)))
	const now = 12
	live := whole.Rewind(now)
	guard := guarding(live)
	for n := range whole.Len() + 1 {
		g := whole.Rewind(n)
		if got, want := guard.Check(g) != nil, now-recentMoves <= n && n <= now+recentMoves; got != want {
			t.Errorf("after %d moves: guarded is %t", n, got)
		}
		if got, want := guard.Check(g.FromHere()) != nil, now-recentMoves <= n && n <= now+reach; got != want {
			t.Errorf("after %d moves, without them: guarded is %t", n, got)
		}
		// The game may have moved on since its board was opened.
		if guard.CheckStudy(match.Match{ID: liveID, Game: live.Rewind(now - 1)}, g) == nil || guard.CheckStudy(match.Match{Game: live}, g) == nil {
			t.Errorf("after %d moves, a study of the game itself or of its copy gets advice", n)
		}
	}
}

// BenchmarkGuardingAReview checks a long game's positions for somebody with the most running games.
func BenchmarkGuardingAReview(b *testing.B) {
	rules, _ := engine.ParseRuleset("lamlameta")
	random := rand.New(rand.NewPCG(1, 3))
	var running, reviewed []engine.Game
	for range 100 {
		running = append(running, playOn(engine.NewGame(rules), 200, random))
	}
	g := playOn(engine.NewGame(rules), 1, random)
	for len(reviewed) < 1000 {
		g = playOn(g, 1, random)
		reviewed = append(reviewed, g)
	}
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			guarding(running...)
		}
	})
	guard := guarding(running...)
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			for _, g := range reviewed {
				_ = guard.Check(g)
			}
		}
		b.ReportMetric(float64(g.Len()), "moves")
	})
}
