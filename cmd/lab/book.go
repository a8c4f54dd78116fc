package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"mancalabot/engine"
	"mancalabot/engine/search"
	"mancalabot/engine/search/solver"
)

type bookCmd struct {
	Count     int   `default:"3000" help:"How many positions to prove."`
	Gigabytes int64 `default:"8" help:"Memory for the proofs."`
}

func (bookCmd) Help() string {
	return `This prints the present book, engine/search/solver/kalah.txt, in 24 minutes of processor time:

	lab book --count 13000 --gigabytes 10`
}

const (
	// A person is taken to find a best move with this chance, and otherwise to play any.
	bestMoveChance = 0.3
	// A position with easyCounters on the board, or fewer, can be proven while a player waits.
	easyCounters = 28
)

// candidate is a position that the book may gain.
type candidate struct {
	game engine.Game
	// reached is the chance that a game gets there: with the master as south, as north, and between people.
	reached [3]float64
}

// worth favours the positions that are likely to come, and unlikely to be proven when they do.
func (c *candidate) worth() float64 {
	beyondEasy := c.game.Position().OnBoard() - easyCounters
	return (c.reached[0] + c.reached[1] + c.reached[2]) * float64(min(beyondEasy, 10))
}

func (c bookCmd) Run(t threads) error {
	prover := search.Prover{Memory: c.Gigabytes << 30, Threads: int(t), ValueOnly: true}
	start := engine.NewGame(solver.Kalah.Ruleset())
	waiting := map[engine.Position]*candidate{start.Position(): {start, [3]float64{1, 1, 1}}}
	proven := map[engine.Position]bool{}
	for len(proven) < c.Count {
		next := slices.MaxFunc(slices.Collect(maps.Values(waiting)), func(a, b *candidate) int {
			if order := cmp.Compare(a.worth(), b.worth()); order != 0 {
				return order
			}
			return cmp.Compare(b.game.String(), a.game.String())
		})
		g := next.game
		solution := must(prover.Solve(context.Background(), g))
		opening := solver.Opening{Game: g, Lead: solution.Value().Low, Best: solution.Best()}
		if _, err := fmt.Println(opening); err != nil {
			return err
		}
		proven[g.Position()] = true
		delete(waiting, g.Position())

		for _, move := range g.LegalMoves() {
			after := must(g.Play(move))
			if p := after.Position(); !over(after) && !proven[p] {
				waiting[p] = cmp.Or(waiting[p], &candidate{game: after})
				waiting[p].add(next, opening, move)
			}
		}
	}
	return nil
}

// add counts the games that reach c by a move from the opening.
func (c *candidate) add(from *candidate, o solver.Opening, move engine.Move) {
	p, byMaster := o.Game.Position(), 0.0
	if o.Best.Has(move) {
		byMaster = 1 / float64(o.Best.Len())
	}
	byPerson := bestMoveChance*byMaster + (1-bestMoveChance)/float64(o.Game.Ruleset().Moves(p).Len())
	for master, reached := range from.reached {
		if master == int(p.Turn()) {
			c.reached[master] += reached * byMaster
		} else {
			c.reached[master] += reached * byPerson
		}
	}
}
