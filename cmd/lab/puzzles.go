package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"mancalabot/engine"
	"mancalabot/engine/puzzle"
	"mancalabot/engine/search"
)

type puzzlesCmd struct {
	Rules engine.Ruleset `arg:""`
	Count int            `default:"1000"`
	Seed  uint64         `default:"1"`
	Vary  bool           `help:"Shift counters in known puzzles instead of playing games. It is far quicker where few endings can be proven."`
	Daily bool           `help:"Print the first move alone, and no rating, as the day's puzzles are written."`
}

// These bounds keep a puzzle solvable by a person, but not trivial.
const (
	leastOnBoard, mostOnBoard = 6, 22
	leastChoices              = 3
	mostMoves                 = 6 // of the solver's
	proofDepth, proofNodes    = 12, 20_000
)

var proofLimits = search.Limits{Depth: proofDepth, Nodes: proofNodes}

// Run prints puzzles whose boards differ from each other's, and from those of the day's puzzles.
func (c puzzlesCmd) Run(t threads) error {
	const batch = 50
	taken := map[[engine.MaxHoles]uint8]bool{}
	ideas := map[idea]bool{}
	var known []engine.Game
	for n := 1; ; n++ {
		p, ok := puzzle.DailyOf(c.Rules, n)
		if !ok || p.Number < n {
			break
		}
		taken[p.Game.Position().Counts()] = true
		known = append(known, p.Game)
	}
	find := c.find
	if c.Vary {
		find = func(_ int, s *search.Searcher, random *rand.Rand) puzzle.Rated { return vary(known, s, random) }
	}
	for seed, left := c.Seed, c.Count; left > 0; seed += 1 << 32 {
		for _, p := range parallel(t, min(batch, left), seed, find) {
			board := p.Solution.Rewind(0).Position().Counts()
			if taken[board] || c.Vary && ideas[ideaOf(p.Solution)] {
				continue
			}
			taken[board], ideas[ideaOf(p.Solution)] = true, true
			known = append(known, p.Solution.Rewind(0))
			left--
			line := fmt.Sprint(p.Rating, " ", p.Solution)
			if c.Daily {
				line = p.Solution.Rewind(1).String()
			}
			if _, err := fmt.Println(line); err != nil {
				return err
			}
		}
	}
	return nil
}

// find plays games between careless players until one passes through a puzzle. It starts
// to look at a random number of counters, so that small endings get their share.
func (c puzzlesCmd) find(_ int, s *search.Searcher, random *rand.Rand) puzzle.Rated {
	for {
		most := leastOnBoard + 2 + random.IntN(mostOnBoard-leastOnBoard-1)
		for g := engine.NewGame(c.Rules); !over(g) && g.Position().OnBoard() >= leastOnBoard; {
			if g.Position().OnBoard() <= most {
				if start, ok := c.balance(g, s); ok {
					if solution := solve(start, s); solution.Len() > 0 {
						return puzzle.Rated{Solution: solution, Rating: rate(solution, s)}
					}
				}
			}
			move := randomMove(g, random)
			if _, sown := move.Column(); sown && g.Len() >= 4 && random.IntN(4) > 0 {
				move = must(s.Best(context.Background(), g, search.Limits{Depth: 1})).Move
			}
			g = must(g.Play(move))
		}
	}
}

// balance returns g's board with south to move, and the winnings adjusted so that only
// the best move is likely to win.
func (c puzzlesCmd) balance(g engine.Game, s *search.Searcher) (engine.Game, bool) {
	p := g.Position()
	if c.Rules.Moves(p).Len() < leastChoices {
		return g, false
	}
	ranked := must(s.Rank(context.Background(), g, search.Limits{Depth: proofDepth, Nodes: proofNodes / 16}))
	if ranked[0].Score-ranked[1].Score < 1.5 {
		return g, false
	}
	southGains := int(math.Round((1 - (ranked[0].Score+ranked[1].Score)/2) / 2))
	if p.Turn() == engine.North {
		southGains = -southGains
	}
	parts := strings.Split(p.String(), "/")
	parts[2] = fmt.Sprintf("%d:%d", p.Won(engine.South)+southGains, p.Won(engine.North)-southGains)
	g, err := engine.ParseRecord(c.Rules.String() + " " + strings.Join(parts, "/"))
	return g.SouthToMove(), err == nil && !over(g)
}

// solve plays on from g, against the best defence that a short search finds, for as long
// as exactly one move is proven to win. The line ends on the last real choice.
func solve(g engine.Game, s *search.Searcher) engine.Game {
	solution, ctx := g, context.Background()
	for moves := 0; moves < mostMoves && !over(g); {
		if g.Position().Turn() == engine.North {
			g = must(g.Play(must(s.Best(ctx, g, search.Limits{Depth: proofDepth, Nodes: proofNodes / 8})).Move))
			continue
		}
		winners, proven := puzzle.Winners(ctx, s, g, proofLimits)
		if !proven || winners.Len() != 1 {
			break
		}
		choices := len(g.LegalMoves())
		g = must(g.Play(slices.Collect(winners.All())[0]))
		moves++
		if choices > 1 {
			solution = g
		}
	}
	return solution
}

// rate estimates how hard a solution is to find. The weights are a judgement, and are
// not fitted to anybody's results.
func rate(solution engine.Game, s *search.Searcher) int {
	const base, perDepth, perWrongMove, perQuietMove = 500, 60, 25, 150
	rating, start := base, solution.Rewind(0)
	for depth := 1; depth <= proofDepth; depth++ {
		rating += perDepth
		if _, proven := puzzle.Winners(context.Background(), s, start, search.Limits{Depth: depth, Nodes: proofNodes}); proven {
			break
		}
	}
	for i, t := range solution.Traces(0) {
		if wrong := solution.Ruleset().Moves(t.Before).Len() - 1; t.Before.Turn() == engine.South && wrong > 0 {
			rating += perWrongMove * wrong
			if !greediest(solution.Rewind(i), t.Move) {
				rating += perQuietMove
			}
		}
	}
	return rating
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
