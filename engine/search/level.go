package search

import (
	"context"
	"math/rand/v2"

	"mancalabot/engine"
)

// Level is how well the computer plays. Its value is stored and typed.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
	Master Level = "master"
)

// Levels returns the levels, weakest first.
func Levels() []Level { return []Level{Easy, Medium, Hard, Master} }

// FullBudget is how many nodes [Master] searches for a move when no other search is waiting.
const FullBudget = 1_000_000

// PlayingMegabytes is the size of a searcher's transposition table in play. A search of [FullBudget] fills about half of it.
const PlayingMegabytes = 4

// A handicap weakens a level: it limits the depth, and adds to each score a random
// error whose standard deviation is noise counters.
type handicap struct {
	depth int
	noise float64
}

var handicaps = map[Level]handicap{
	Medium: {depth: 2, noise: 2},
	Hard:   {depth: 5, noise: 0.5},
}

// Choose returns the move that the computer makes at a level, within a budget of nodes.
func (s *Searcher) Choose(ctx context.Context, g engine.Game, level Level, nodes uint64, random *rand.Rand) (engine.Move, error) {
	moves := g.LegalMoves()
	h, handicapped := handicaps[level]
	switch {
	case len(moves) == 0:
		return 0, ErrNoMove
	case len(moves) == 1:
		return moves[0], nil
	case level == Easy:
		return beginner(g, moves, random), nil
	case !handicapped:
		r, err := s.Best(ctx, g, Limits{Nodes: nodes})
		return r.Move, err
	}
	s.handicapped = true
	defer func() { s.handicapped = false }()
	ranked, err := s.Rank(ctx, g, Limits{Depth: h.depth, Nodes: nodes})
	var best Choice
	for i, c := range ranked {
		if c.Score += random.NormFloat64() * h.noise; i == 0 || c.Score > best.Score {
			best = c.Choice
		}
	}
	return best.Move, err
}

// beginner takes the largest capture that it notices, and never thinks of the
// reply. The more counters a hole holds, the likelier it is to miscount.
func beginner(g engine.Game, moves []engine.Move, random *rand.Rand) engine.Move {
	p := g.Position()
	best, most := moves[random.IntN(len(moves))], 0
	for _, m := range moves {
		if random.IntN(12) < 2+p.Count(engine.Hole{Side: p.Turn(), Column: int(m)}) {
			continue
		}
		if n := captured(g.Ruleset(), p, m); n > most {
			best, most = m, n
		}
	}
	return best
}
