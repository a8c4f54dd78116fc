package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

type puzzlesCmd struct {
	Rules engine.Ruleset `arg:""`
	Count int            `default:"366"`
	Seed  uint64         `default:"1"`
}

// These bounds keep a puzzle solvable by a person, but not trivial.
const (
	leastOnBoard, mostOnBoard = 7, 20
	leastChoices              = 3
	proofDepth, proofNodes    = 12, 20_000
)

func (c puzzlesCmd) Run(t threads) error {
	var found []string
	for seed := c.Seed; len(found) < c.Count; seed += 1 << 32 {
		for _, record := range parallel(t, c.Count-len(found), seed, c.find) {
			if !slices.Contains(found, record) {
				found = append(found, record)
			}
		}
	}
	_, err := fmt.Println(strings.Join(found, "\n"))
	return err
}

// find plays games between middling players until one passes through a puzzle.
func (c puzzlesCmd) find(_ int, s *search.Searcher, random *rand.Rand) string {
	for {
		for g := engine.NewGame(c.Rules); !over(g); {
			if puzzle, ok := c.makePuzzle(g, s); ok {
				return puzzle.String()
			}
			move := randomMove(g, random)
			if _, sown := move.Column(); sown && g.Len() >= 4 {
				move = must(s.Choose(context.Background(), g, search.Medium, search.FullBudget, random))
			}
			g = must(g.Play(move))
		}
	}
}

// makePuzzle adjusts the winnings so that only the best move wins, and returns the
// position with that move played.
func (c puzzlesCmd) makePuzzle(g engine.Game, s *search.Searcher) (engine.Game, bool) {
	p, ctx := g.Position(), context.Background()
	won := p.Won(engine.South) + p.Won(engine.North)
	if left := c.Rules.Counters() - won; left < leastOnBoard || left > mostOnBoard || c.Rules.Moves(p).Len() < leastChoices {
		return g, false
	}
	ranked := must(s.Rank(ctx, g, search.Limits{Depth: proofDepth, Nodes: proofNodes / 4}))
	if ranked[0].Score-ranked[1].Score < 2 {
		return g, false
	}
	southGains := int(math.Round((1 - (ranked[0].Score+ranked[1].Score)/2) / 2))
	if p.Turn() == engine.North {
		southGains = -southGains
	}
	parts := strings.Split(p.String(), "/")
	parts[2] = fmt.Sprintf("%d:%d", p.Won(engine.South)+southGains, p.Won(engine.North)-southGains)
	if p.Turn() == engine.North {
		parts = swapSides(parts)
	}
	g, err := engine.ParseRecord(c.Rules.String() + " " + strings.Join(parts, "/"))
	if err != nil {
		return g, false
	}
	winners, proven := s.Winners(ctx, g, search.Limits{Depth: proofDepth, Nodes: proofNodes})
	if !proven || winners.Len() != 1 {
		return g, false
	}
	answer := slices.Collect(winners.All())[0]
	return must(g.Play(answer)), !greediest(g, answer)
}

// swapSides gives the parts of a position with north to move as south would have it.
func swapSides(parts []string) []string {
	reversed := func(text, sep string) string {
		items := strings.Split(text, sep)
		slices.Reverse(items)
		return strings.Join(items, sep)
	}
	return []string{reversed(parts[1], ","), reversed(parts[0], ","), reversed(parts[2], ":"), "s"}
}

// greediest reports whether a move wins more at once than any other.
func greediest(g engine.Game, move engine.Move) bool {
	rules, p := g.Ruleset(), g.Position()
	for other := range rules.Moves(p).All() {
		if other != move && rules.Play(p, other, nil).Won(p.Turn()) >= rules.Play(p, move, nil).Won(p.Turn()) {
			return false
		}
	}
	return true
}
