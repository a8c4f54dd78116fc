package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

type matchCmd struct {
	Rules   engine.Ruleset `arg:""`
	First   player         `arg:"" help:"A level, random, a time a move (100ms), nodes=N, baseline=DEPTH, or another build and its time (./old=100ms)."`
	Second  player         `arg:""`
	Games   int            `default:"200" help:"Each opening is played twice, with the sides swapped."`
	Opening int            `default:"4" help:"Random moves at the start."`
	Seed    uint64         `default:"1"`
}

// player picks a move in a game that has one.
type player struct {
	name string
	pick func(*search.Searcher, engine.Game, *rand.Rand) engine.Move
}

func (p *player) UnmarshalText(text []byte) error {
	p.name = string(text)
	kind, number, _ := strings.Cut(p.name, "=")
	n, _ := strconv.Atoi(number)
	perMove, _ := time.ParseDuration(p.name)
	programTime, _ := time.ParseDuration(number)
	switch level := search.Level(p.name); {
	case slices.Contains(search.Levels(), level):
		p.pick = func(s *search.Searcher, g engine.Game, random *rand.Rand) engine.Move {
			return must(s.Choose(context.Background(), g, level, search.FullBudget, random))
		}
	case p.name == "random":
		p.pick = func(_ *search.Searcher, g engine.Game, random *rand.Rand) engine.Move { return randomMove(g, random) }
	case perMove > 0:
		p.pick = func(s *search.Searcher, g engine.Game, _ *rand.Rand) engine.Move {
			return bestWithin(perMove, s, g).Move
		}
	case programTime > 0:
		p.pick = (&program{path: kind, perMove: programTime}).pick
	case kind == "nodes" && n > 0:
		p.pick = func(s *search.Searcher, g engine.Game, _ *rand.Rand) engine.Move {
			return must(s.Best(context.Background(), g, search.Limits{Nodes: uint64(n)})).Move
		}
	case kind == "baseline" && n > 0:
		p.pick = func(_ *search.Searcher, g engine.Game, random *rand.Rand) engine.Move { return baseline(g, n, random) }
	default:
		return fmt.Errorf("no such player as %q; name a level, or write 100ms, nodes=5000, baseline=6 or ./old=100ms", text)
	}
	return nil
}

func bestWithin(limit time.Duration, s *search.Searcher, g engine.Game) search.Result {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return must(s.Best(ctx, g, search.Limits{}))
}

func (c matchCmd) Run(t threads) error {
	if c.Games < 4 {
		return fmt.Errorf("%d games give no margin of error; play at least 4", c.Games)
	}
	pairs := parallel(t, c.Games/2, c.Seed, func(_ int, s *search.Searcher, random *rand.Rand) [2]float64 {
		g := c.opening(random)
		return [2]float64{play(s, g, [2]player{c.First, c.Second}, random), 1 - play(s, g, [2]player{c.Second, c.First}, random)}
	})
	results := map[float64]int{}
	for _, pair := range pairs {
		results[pair[0]]++
		results[pair[1]]++
	}
	share, margin := summarise(pairs)
	fmt.Printf("%v: %s scores %.1f%% ± %.1f against %s (won %d, drew %d, lost %d)\n",
		c.Rules, c.First.name, 100*share, 100*margin, c.Second.name, results[1], results[0.5], results[0])
	return nil
}

func (c matchCmd) opening(random *rand.Rand) engine.Game {
	g := engine.NewGame(c.Rules)
	for g.Len() < c.Opening {
		if g = must(g.Play(randomMove(g, random))); over(g) {
			g = g.Rewind(0)
		}
	}
	return g
}

// play returns south's share of the point.
func play(s *search.Searcher, g engine.Game, players [2]player, random *rand.Rand) float64 {
	return map[engine.Result]float64{engine.SouthWins: 1, engine.Draw: 0.5}[playOut(s, g, players, random).Position().Result()]
}

func playOut(s *search.Searcher, g engine.Game, players [2]player, random *rand.Rand) engine.Game {
	for !over(g) {
		move := randomMove(g, random)
		if _, sown := move.Column(); sown {
			move = players[g.Position().Turn()].pick(s, g, random)
		}
		g = must(g.Play(move))
	}
	return g
}

// summarise returns the mean share, and its margin of error at 95%. The two games
// of an opening are not independent, so each pair counts as one observation.
func summarise(pairs [][2]float64) (share, margin float64) {
	n := float64(len(pairs))
	var sum, squares float64
	for _, pair := range pairs {
		x := (pair[0] + pair[1]) / 2
		sum, squares = sum+x, squares+x*x
	}
	return sum / n, 1.96 * math.Sqrt(max(0, squares-sum*sum/n)/(n-1)/n)
}
