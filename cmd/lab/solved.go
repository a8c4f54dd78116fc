package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

type solvedCmd struct {
	Rules     engine.Ruleset `arg:""`
	Count     int            `default:"1000"`
	Gigabytes int64          `default:"3" help:"Memory for the proofs."`
	Seed      uint64         `default:"1"`
}

func (solvedCmd) Help() string {
	return `It prints a line of JSON for each position, for "lab check" to read. engine/search/testdata/kalah.jsonl is such a file; tune nothing on it.

	lab solved kalah > solved.jsonl`
}

// solvedPosition is a line of the output.
type solvedPosition struct {
	Record engine.Game `json:"record"`
	Score  int         `json:"score"`
	Best   []string    `json:"best"`
}

func (c solvedCmd) Run(t threads) error {
	prover := search.Prover{Memory: c.Gigabytes << 30, Threads: int(t), ValueOnly: true}
	for _, g := range parallel(t, c.Count, c.Seed, c.position) {
		solution := must(prover.Solve(context.Background(), g))
		line := solvedPosition{g, solution.Value().Low, solution.Best().Letters()}
		if err := json.NewEncoder(os.Stdout).Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// position returns a moment with a choice of moves, from a game between two players drawn at random.
func (c solvedCmd) position(_ int, s *search.Searcher, random *rand.Rand) engine.Game {
	whole := playOut(s, engine.NewGame(c.Rules), drawPlayers(random, "random", "easy", "medium", "hard", "nodes=3000"), random)
	for {
		if g := whole.Rewind(random.IntN(whole.Len())); c.Rules.Moves(g.Position()).Len() > 1 {
			return g
		}
	}
}

// drawPlayers picks two players by lot.
func drawPlayers(random *rand.Rand, names ...string) (players [2]player) {
	for i := range players {
		if err := players[i].UnmarshalText([]byte(names[random.IntN(len(names))])); err != nil {
			panic(err)
		}
	}
	return players
}
