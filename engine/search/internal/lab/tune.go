package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search"
	"mancalabot/engine/search/internal/net"
)

type tuneCmd struct {
	Rules  engine.Ruleset `arg:""`
	Games  int            `default:"5000"`
	Depth  int            `default:"4" help:"How deep both sides search."`
	Epochs int            `default:"6"`
	Seed   uint64         `default:"1"`
}

const (
	// explorationRate is the share of moves that are random, so that the evaluation
	// also knows the positions that good play avoids.
	explorationRate = 0.08
	// lambda is the λ of TD-λ: the weight of what followed, against the search's own score.
	lambda = 0.7
	// maxTuningMoves cuts a long match short.
	maxTuningMoves = 400
)

func (c tuneCmd) Run(t threads) error {
	samples := slices.Concat(parallel(t, c.Games, c.Seed, c.selfPlay)...)
	weights, _ := net.Load(c.Rules)
	miss := net.Train(weights, samples, c.Epochs, rand.New(rand.NewPCG(c.Seed, 0)))
	fmt.Printf("%v: %d positions, missed by %.2f counters\n", c.Rules, len(samples), miss)
	return os.WriteFile(filepath.Join("engine/search/internal/net", net.FileName(c.Rules)), weights.Bytes(), 0o644)
}

func (c tuneCmd) selfPlay(_ int, s *search.Searcher, random *rand.Rand) []net.Sample {
	type turn struct {
		position engine.Position
		score    float64
		// followed is set if the search's move was played, and the round went on.
		followed bool
	}
	var turns []turn
	for g := engine.NewGame(c.Rules); !over(g) && g.Len() < maxTuningMoves; {
		move := randomMove(g, random)
		r, err := s.Best(context.Background(), g, search.Limits{Depth: c.Depth})
		if err == nil && g.Len() >= 4 && random.Float64() > explorationRate {
			move = r.Move
		}
		before := g.Position()
		if g = must(g.Play(move)); err == nil {
			turns = append(turns, turn{before, r.Score, move == r.Move && !r.Exact && g.Position().Phase() == engine.Playing})
		}
	}

	samples := make([]net.Sample, len(turns))
	var southLead float64
	for i, t := range slices.Backward(turns) {
		p, sign := t.position, float64(1-2*int(t.position.Turn()))
		lead := t.score
		if t.followed && i+1 < len(turns) {
			lead += lambda * (sign*southLead - lead)
		}
		southLead = sign * lead
		samples[i] = net.NewSample(p, lead-float64(p.Won(p.Turn())-p.Won(p.Turn().Other())))
	}
	return samples
}
