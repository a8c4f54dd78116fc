package main

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

type reviewsCmd struct {
	Rules     engine.Ruleset `arg:""`
	Games     int            `default:"100"`
	Seed      uint64         `default:"1"`
	Nodes     uint64         `default:"20000000" help:"The solver's budget for the value of one move."`
	Gigabytes int64          `default:"2" help:"Memory for the proofs."`
}

func (reviewsCmd) Help() string {
	return `Each review is of one side of a game between weak and middling players, after two random moves. It has the bot's tables and nodes, but no limit of time.
A claim is unsettled if the solver, without the book, cannot decide it within --nodes. These runs give the figures in docs/computer.md:

	lab reviews kalah --games 60 --seed 1001
	lab reviews kalah+seeds3 --games 40 --seed 1001
	lab reviews mangala-modern --games 100 --seed 1001

The margins in engine/search/verdict.go were chosen on modern Mangala with seed 1, so check them with another seed.`
}

// Run reviews on one thread, since each search leaves proofs in the tables for the next.
func (c reviewsCmd) Run() error {
	if c.Games < 1 {
		return fmt.Errorf("%d games give no reviews; play at least 1", c.Games)
	}
	s, judge := search.New(search.PlayingMegabytes), newClaimJudge(c.Gigabytes<<30, c.Nodes)
	s.Tables = wholeTables(c.Rules)
	// These are the bot's budgets. It also has a limit of time, which is left out so that a run can be repeated.
	rank := func(g engine.Game, limits search.Limits) ([]search.Appraisal, error) {
		if search.HasBook(c.Rules) {
			limits.Nodes = search.ProofBudget(limits.Nodes)
		}
		return s.Rank(context.Background(), g, limits)
	}
	empty := 0
	for i, g := range parallel(1, c.Games, c.Seed, c.game) {
		own := engine.Side(i % 2)
		review := must(search.ReviewGame(g, func(side engine.Side) bool { return side == own }, rank))
		if len(review.Slips) == 0 {
			empty++
		}
		judge.review(g, own, review)
	}
	fmt.Printf("%v: %d reviews, %d without a slip\n", c.Rules, c.Games, empty)
	for _, kind := range slices.Sorted(maps.Keys(judge.counts)) {
		n := judge.counts[kind]
		fmt.Printf("%s: %d claims, %d refuted, %d unsettled\n", kind, n[confirmed]+n[refuted]+n[unsettled], n[refuted], n[unsettled])
	}
	return nil
}

// game is played between two of the levels that make mistakes as people do. Two random moves keep the games apart.
func (c reviewsCmd) game(_ int, s *search.Searcher, random *rand.Rand) engine.Game {
	return playOut(s, matchCmd{Rules: c.Rules, Opening: 2}.opening(random), drawPlayers(random, "easy", "medium", "hard"), random)
}
