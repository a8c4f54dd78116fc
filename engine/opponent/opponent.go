// Package opponent chooses the computer's move at each level. docs/performance.md has the levels' results.
package opponent

import (
	"context"
	"math"
	"math/rand/v2"

	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/search"
	"mancalabot/engine/search/solver"
)

// Choose returns the computer's move at a level, within a budget of nodes.
func Choose(ctx context.Context, s *search.Searcher, g engine.Game, level match.Level, nodes uint64, random *rand.Rand) (engine.Move, error) {
	if moves := g.LegalMoves(); len(moves) == 1 {
		return moves[0], nil
	}
	if level == match.Master {
		best, err := s.Best(ctx, g, search.Limits{Nodes: nodes})
		return best.Move, err
	}
	return SkillAt(g.Ruleset(), level).Choose(ctx, s, g, nodes, random)
}

// Skill is how well a level below the master plays, from -[MaxSkill], which is chance, to MaxSkill.
// At 0 and below every move is hasty, and below 0 a growing share of the holes is not looked at.
type Skill float64

const (
	// MaxSkill never makes a hasty move.
	MaxSkill Skill = 100
	// From tableSkill on, the ending tables are used. A weaker player should not be perfect in endings.
	tableSkill Skill = 65
	// A careful move gets about so many nodes, at skill 0 and at the most.
	leastNodes, mostNodes = 8, 128_000
	// miscounts is the chance, at skill 0, of losing count at each counter after the first surelyCounted.
	miscounts, surelyCounted = 0.2, 2
)

// Choose makes a hasty move or a careful one. With more skill, haste is rarer and care looks further.
func (k Skill) Choose(ctx context.Context, s *search.Searcher, g engine.Game, nodes uint64, random *rand.Rand) (engine.Move, error) {
	share := float64(k / MaxSkill)
	if len(g.LegalMoves()) > 0 && random.Float64() < (1-share)*(1-share) {
		return hasty(g, -share, miscounts*(1-share), random), nil
	}
	// Where a game can be solved, its tables also hold the book and every proof that the master has found.
	if _, solvable := solver.GameOf(g.Ruleset()); solvable || k < tableSkill {
		tables := s.Tables
		s.Tables = nil
		defer func() { s.Tables = tables }()
	}
	// The effort varies, so that a line that has won once cannot simply be played again.
	effort := leastNodes * math.Pow(mostNodes/leastNodes, share) * math.Exp2(2*random.Float64()-1)
	best, err := s.Best(ctx, g, search.Limits{Nodes: min(nodes, uint64(effort))})
	return best.Move, err
}

// hasty plays what seems to win most at once, with no thought of the reply. The more counters a move
// sows, over all its laps, the likelier it is to be judged as if its hole held one more or one fewer.
func hasty(g engine.Game, overlook, miscount float64, random *rand.Rand) engine.Move {
	const extraMove = 2 // what another move seems worth, in counters
	rules, p, moves := g.Ruleset(), g.Position(), g.LegalMoves()
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, most := moves[0], math.MinInt
	for _, m := range moves {
		if random.Float64() < overlook {
			continue
		}
		var seen engine.Trace
		rules.Play(p, m, &seen)
		if sown := seen.Count(engine.Drop) + seen.Count(engine.Store); random.Float64() > math.Pow(1-miscount, float64(sown-surelyCounted)) {
			by := 1
			if seen.Steps[0].Count > 1 && random.IntN(2) == 0 {
				by = -1
			}
			rules.Play(p.Miscounted(m, by), m, &seen)
		}
		if worth := seen.After.Ahead(p.Turn()) + extraMove*seen.Count(engine.Again); worth > most {
			best, most = m, worth
		}
	}
	return best
}
