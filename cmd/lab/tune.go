package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"mancalabot/cmd/lab/train"
	"mancalabot/engine"
	"mancalabot/engine/search"
	"mancalabot/engine/search/net"
)

type tuneCmd struct {
	Rules   engine.Ruleset `arg:""`
	Rounds  int            `default:"40" help:"Rounds of self-play, each with what the last one learnt."`
	Games   int            `default:"3000" help:"Games in a round."`
	Depths  []int          `default:"2,2,3,4" help:"How deep both sides search. Each depth gets an equal share of the rounds."`
	Explore float64        `default:"0.08" help:"The share of moves that are random, to learn the positions that good play avoids."`
	Rate    float64        `default:"0.002" help:"The first round's learning rate. It falls to a fiftieth."`
	Tables  bool           `help:"Search with the game's ending table."`
	Seed    uint64         `default:"1"`
}

func (tuneCmd) Help() string {
	return `It trains on from the present weights, with TD-λ targets, and rewrites the ruleset's file in engine/search/net/weights.
Without their files, these runs make networks like the present ones. Each takes one to four minutes of processor time.

	lab tune mangala --rounds 48 --games 2500
	lab tune lamlameta+round --rounds 32 --games 1500 --depths 1,2,2,3
	lab tune lamlameta --rounds 24 --games 600 --depths 1,2,2,3
	lab tune oware --rounds 48 --games 1500
	lab tune mangala-modern --explore 0.15
	lab tune kalah --games 4000 --explore 0.15

Then run Kalah's again, with:

	--tables --rounds 30 --depths 4,4,5 --rate 0.001 --seed 2

For mangala+six, mangala+even and mangala+six+even:

	lab tune RULESET --rounds 24 --games 2000 --depths 2,2,3

For kalah+empty, kalah+seeds5, kalah+seeds6, and each of the last two with +empty:

	lab tune RULESET --rounds 16 --games 2000 --depths 2,3 --explore 0.15 \
	    --rate 0.0015

A new network changes how every level plays, so run "lab levels" again.`
}

const (
	// lambda is the λ of TD-λ: the weight of what followed, against the search's own score.
	lambda = 0.7
	// maxTuningMoves cuts a long match short.
	maxTuningMoves = 400
	// A round learns from the samples of the last keptRounds, in stepsPerSample steps for each new one.
	keptRounds, stepsPerSample = 12, 5
)

func (c tuneCmd) Run(t threads) error {
	weights, _ := net.Load(c.Rules)
	random := rand.New(rand.NewPCG(c.Seed, 0))
	network := train.New(weights, random)
	var tables *search.Tables
	if c.Tables {
		tables = wholeTables(c.Rules)
	}
	var rounds [][]train.Sample
	for round := range c.Rounds {
		limits := search.Limits{Depth: c.Depths[round*len(c.Depths)/c.Rounds]}
		fresh := slices.Concat(parallel(t, c.Games, random.Uint64(), func(_ int, _ *search.Searcher, random *rand.Rand) []train.Sample {
			return c.selfPlay(tables, limits, random)
		})...)
		fmt.Printf("%v: round %d, %d new positions, missed by %.3f counters\n", c.Rules, round+1, len(fresh), network.Miss(fresh))
		rounds = append(rounds[max(0, len(rounds)+1-keptRounds):], fresh)
		rate := c.Rate * (1 - 0.98*float64(round)/float64(max(1, c.Rounds-1)))
		network.Learn(slices.Concat(rounds...), stepsPerSample*len(fresh), rate, random)
		weights = network.Weights()
		net.Use(c.Rules, weights)
	}
	return os.WriteFile(filepath.Join("engine/search/net", net.FileName(c.Rules.String())), weights.Bytes(), 0o644)
}

// shallowSearchers have a small table, which stays in the processor's cache.
var shallowSearchers = sync.Pool{New: func() any { return search.New(1) }}

func (c tuneCmd) selfPlay(tables *search.Tables, limits search.Limits, random *rand.Rand) []train.Sample {
	s := shallowSearchers.Get().(*search.Searcher)
	defer shallowSearchers.Put(s)
	s.Tables = tables
	type turn struct {
		position engine.Position
		score    float64
		// followed is set if the search's move was played, and the round went on.
		followed bool
	}
	var turns []turn
	for g := engine.NewGame(c.Rules); !over(g) && g.Len() < maxTuningMoves; {
		move := randomMove(g, random)
		r, err := s.Best(context.Background(), g, limits)
		if err == nil && g.Len() >= 4 && random.Float64() > c.Explore {
			move = r.Move
		}
		before := g.Position()
		if g = must(g.Play(move)); err == nil {
			turns = append(turns, turn{before, r.Score, move == r.Move && !r.Exact && g.Position().Phase() == engine.Playing})
		}
	}

	samples := make([]train.Sample, len(turns))
	var southLead float64
	for i, t := range slices.Backward(turns) {
		p, sign := t.position, float64(1-2*int(t.position.Turn()))
		lead := t.score
		if t.followed && i+1 < len(turns) {
			lead += lambda * (sign*southLead - lead)
		}
		southLead = sign * lead
		samples[i] = train.NewSample(c.Rules, p, lead-float64(p.WonLead(p.Turn())))
	}
	return samples
}
