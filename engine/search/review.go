package search

import (
	"cmp"
	"slices"

	"mancalabot/engine"
)

const (
	// reviewNodes is shared out among a game's positions, within these bounds for each.
	reviewNodes                       = 2_000_000
	leastPerPosition, mostPerPosition = 2000, 50_000
	// maxReviewed is how many moves are looked at, from the end.
	maxReviewed = 1000
	// The maxRechecked costliest moves are searched again, with recheckNodes each.
	maxRechecked, recheckNodes = 6, 200_000
	maxSlips                   = 3
	// maxReply is how many moves of a reply are followed, where the opponent keeps the turn.
	maxReply = 8
	// leastSlip is the cost, in counters, below which the evaluation cannot be trusted.
	leastSlip = 1
)

// Review is how a game went.
type Review struct {
	// Leads holds south's expected lead before each move from index From on, and then at the end.
	From  int
	Leads []float64
	// Slips are the moves that cost most, in the order played.
	Slips []Slip
}

// Slip is a move that was worse than another.
type Slip struct {
	// Before is the game when the move was chosen.
	Before engine.Game
	Played engine.Move
	Better Hint
	// Cost is in counters.
	Cost float64
	// Replied is the game after Played and the opponent's best turn in reply. It is
	// zero if Played kept the turn or ended the round. Punished is set if the game went that way.
	Replied  engine.Game
	Punished bool
}

// Ranker does what [Searcher.Rank] does. It lets the caller decide when, and on which searcher.
type Ranker func(engine.Game, Limits) ([]Choice, error)

// Look reviews a game, and finds the slips of the sides for which include is true.
func Look(g engine.Game, include func(engine.Side) bool, rank Ranker) (Review, error) {
	r := Review{From: max(0, g.Len()-maxReviewed)}
	each := uint64(max(leastPerPosition, min(reviewNodes/max(1, g.Len()), mostPerPosition)))
	now := g.Rewind(r.From)
	for _, trace := range g.Traces(r.From) {
		lead := float64(now.Position().Lead(engine.South))
		if _, sown := trace.Move.Column(); sown {
			slip, err := assessMove(now, trace.Move, each, rank)
			if err != nil {
				return r, err
			}
			if lead = slip.Better.Score; now.Position().Turn() == engine.North {
				lead = -lead
			}
			if include(now.Position().Turn()) {
				r.Slips = append(r.Slips, slip)
			}
		}
		r.Leads = append(r.Leads, lead)
		now, _ = now.Play(trace.Move) // it was played once already
	}
	// The winnings of a game that was given up are not its result.
	if p := g.Position(); p.Phase() == engine.Over || len(r.Leads) == 0 {
		r.Leads = append(r.Leads, float64(p.Won(engine.South)-p.Won(engine.North)))
	}

	r.Slips = costliest(r.Slips, maxRechecked, 0)
	for i, slip := range r.Slips {
		var err error
		if r.Slips[i], err = assessMove(slip.Before, slip.Played, recheckNodes, rank); err != nil {
			return r, err
		}
	}
	r.Slips = costliest(r.Slips, maxSlips, leastSlip)
	for i, slip := range r.Slips {
		r.Slips[i].Better = Explain(slip.Before, slip.Better.Choice)
		replied, err := bestReply(g, slip.Before.Len(), rank)
		if err != nil {
			return r, err
		}
		r.Slips[i].Replied, r.Slips[i].Punished = replied, !replied.IsZero() && replied == g.Rewind(replied.Len())
	}
	slices.SortFunc(r.Slips, func(a, b Slip) int { return a.Before.Len() - b.Before.Len() })
	return r, nil
}

func assessMove(g engine.Game, played engine.Move, nodes uint64, rank Ranker) (Slip, error) {
	ranked, err := rank(g, Limits{Nodes: nodes})
	if err != nil {
		return Slip{}, err
	}
	own := ranked[slices.IndexFunc(ranked, func(c Choice) bool { return c.Move == played })]
	return Slip{Before: g, Played: played, Better: Hint{Choice: ranked[0]}, Cost: ranked[0].Score - own.Score}, nil
}

// bestReply returns g after its move at index n and the opponent's best turn in reply, or
// zero if they have none. It follows the moves of g for as long as those are good enough.
func bestReply(g engine.Game, n int, rank Ranker) (engine.Game, error) {
	opponent, line := g.Rewind(n).Position().Turn().Other(), g.Rewind(n+1)
	for line.Len() <= n+maxReply && line.Position().Phase() == engine.Playing && line.Position().Turn() == opponent {
		ranked, err := rank(line, Limits{Nodes: mostPerPosition})
		if err != nil {
			return engine.Game{}, err
		}
		played := g.Rewind(line.Len() + 1)
		best := max(0, slices.IndexFunc(ranked, func(c Choice) bool {
			next, _ := line.Play(c.Move) // it is legal
			return next == played && ranked[0].Score-c.Score < leastSlip
		}))
		if line, err = line.Play(ranked[best].Move); err != nil {
			return engine.Game{}, err
		}
	}
	if line.Len() == n+1 {
		return engine.Game{}, nil
	}
	return line, nil
}

func costliest(slips []Slip, n int, least float64) []Slip {
	slips = slices.DeleteFunc(slips, func(s Slip) bool { return s.Cost < least || s.Cost == 0 })
	slices.SortStableFunc(slips, func(a, b Slip) int { return cmp.Compare(b.Cost, a.Cost) })
	return slips[:min(len(slips), n)]
}
