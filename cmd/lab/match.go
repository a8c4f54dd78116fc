package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
)

type matchCmd struct {
	Rules   engine.Ruleset `arg:""`
	First   player         `arg:"" help:"A level (easy, level2), random, greedy, a time a move (100ms), nodes=N, baseline=DEPTH, or another build and its time (./old=100ms)."`
	Second  player         `arg:""`
	Games   int            `default:"200" help:"Each opening is played twice, with the sides swapped."`
	Opening int            `default:"4" help:"Random moves at the start."`
	Seed    uint64         `default:"1"`
}

func (matchCmd) Help() string {
	return `The baseline is plain alpha-beta on captured counters. The second match is between two builds of mancalabot.

	lab match mangala 100ms baseline=6
	lab match mangala ./new=10ms ./old=10ms --games 400`
}

// player picks a move in a game that has one.
type player struct {
	name string
	pick func(*search.Searcher, engine.Game, *rand.Rand) engine.Move
}

var randomPlayer = player{"random", func(_ *search.Searcher, g engine.Game, random *rand.Rand) engine.Move { return randomMove(g, random) }}

func (p *player) UnmarshalText(text []byte) error {
	p.name = string(text)
	kind, number, _ := strings.Cut(p.name, "=")
	n, _ := strconv.Atoi(number)
	perMove, _ := time.ParseDuration(p.name)
	programTime, _ := time.ParseDuration(number)
	switch level := match.Level(0); {
	case level.UnmarshalText(text) == nil && level != 0:
		*p = atLevel(level)
	case p.name == "greedy":
		p.pick = func(_ *search.Searcher, g engine.Game, random *rand.Rand) engine.Move { return baseline(g, 1, random) }
	case p.name == "random":
		*p = randomPlayer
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
	report(c.Rules, c.First, c.Second, parallel(t, c.Games/2, c.Seed, func(_ int, s *search.Searcher, random *rand.Rand) [2]float64 {
		return playPair(s, c.opening(random), c.First, c.Second, random)
	}))
	return nil
}

// playPair plays g from both sides, and returns first's share of each point.
func playPair(s *search.Searcher, g engine.Game, first, second player, random *rand.Rand) [2]float64 {
	return [2]float64{play(s, g, [2]player{first, second}, random), 1 - play(s, g, [2]player{second, first}, random)}
}

func report(rules engine.Ruleset, first, second player, pairs [][2]float64) {
	results := map[float64]int{}
	for _, pair := range pairs {
		results[pair[0]]++
		results[pair[1]]++
	}
	share, margin := summarise(pairs)
	fmt.Printf("%v: %s scores %.1f%% ± %.1f against %s (won %d, drew %d, lost %d)\n",
		rules, first.name, 100*share, 100*margin, second.name, results[1], results[0.5], results[0])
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

// play returns south's share of the point. It stops as soon as that is certain.
func play(s *search.Searcher, g engine.Game, players [2]player, random *rand.Rand) float64 {
	for {
		p := g.Position()
		if _, decided := g.Ruleset().OverHalf(p); over(g) || decided && !g.Ruleset().HasRounds() {
			return float64(cmp.Compare(p.WonLead(engine.South), 0)+1) / 2
		}
		g = playMove(s, g, players, random)
	}
}

func playOut(s *search.Searcher, g engine.Game, players [2]player, random *rand.Rand) engine.Game {
	for !over(g) {
		g = playMove(s, g, players, random)
	}
	return g
}

func playMove(s *search.Searcher, g engine.Game, players [2]player, random *rand.Rand) engine.Game {
	move := randomMove(g, random)
	if _, sown := move.Column(); sown {
		move = players[g.Position().Turn()].pick(s, g, random)
	}
	return must(g.Play(move))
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
