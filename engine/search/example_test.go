package search_test

import (
	"context"
	"fmt"
	"log"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// Near the end of a game, the search proves the final margin.
func ExampleSearcher_Best() {
	g, err := engine.ParseRecord("kalah 0,0,1,6,2,0/0,1,1,0,0,0/19:18/s")
	if err != nil {
		log.Fatal(err)
	}
	best, err := search.New(1).Best(context.Background(), g, search.Limits{Nodes: 100_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("sow %v to finish %+g, proven: %t\n", best.Move, best.Score, best.Exact)
	// Output: sow e to finish +2, proven: true
}
