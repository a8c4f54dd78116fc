// Lab tunes the evaluations, plays matches, measures games and finds puzzles. Run it
// from the root of the repository; each command's --help has its recipe.
package main

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/alecthomas/kong"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

type commandLine struct {
	Threads int `help:"Games at once (default: one for each core)."`

	Book      bookCmd      `cmd:"" help:"Print a book of proven Kalah openings, the likeliest first."`
	Check     checkCmd     `cmd:"" help:"Count how often the search gives away counters in solved positions."`
	Length    lengthCmd    `cmd:"" help:"Measure how many moves each game in the picker takes."`
	Levels    levelsCmd    `cmd:"" help:"Play each level against the one below, or fit their skills."`
	Match     matchCmd     `cmd:"" help:"Play two players against each other, from paired random openings."`
	Puzzles   puzzlesCmd   `cmd:"" help:"Add puzzles to a list, and retire those that teach nothing or reward guessing."`
	Questions questionsCmd `cmd:"" help:"Train the model that reads questions."`
	Reviews   reviewsCmd   `cmd:"" help:"Review games as the bot does, and check each claim with the solver."`
	Tables    tablesCmd    `cmd:"" help:"Build a ruleset's ending table, and describe it."`
	Solved    solvedCmd    `cmd:"" help:"Print positions from varied games, with their proven values and best moves."`
	Tune      tuneCmd      `cmd:"" help:"Improve a ruleset's evaluation by self-play."`
}

type threads int

func main() {
	var cli commandLine
	command := kong.Parse(&cli)
	if cli.Threads <= 0 {
		cli.Threads = runtime.NumCPU()
	}
	command.FatalIfErrorf(command.Run(threads(cli.Threads)))
}

// parallel runs n jobs on t threads. A job's random numbers depend only on the seed
// and its number.
func parallel[T any](t threads, n int, seed uint64, job func(i int, s *search.Searcher, random *rand.Rand) T) []T {
	results := make([]T, n)
	var next atomic.Int64
	var wg sync.WaitGroup
	for range t {
		wg.Go(func() {
			s := search.New(16)
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				results[i] = job(i, s, rand.New(rand.NewPCG(seed, uint64(i))))
			}
		})
	}
	wg.Wait()
	return results
}

func randomMove(g engine.Game, random *rand.Rand) engine.Move {
	moves := g.LegalMoves()
	if len(moves) == 0 {
		return engine.Lot(engine.Side(random.IntN(2)))
	}
	return moves[random.IntN(len(moves))]
}

// wholeTables builds the ending table for rules.
func wholeTables(rules engine.Ruleset) *search.Tables {
	tables := search.NewTables(search.PlainTablesBytes, nil)
	return must(tables, tables.Build(context.Background(), rules))
}

func over(g engine.Game) bool { return g.Position().Phase() == engine.Over }

// must stops the lab on an error that only a fault in it could cause.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
