package search

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"mancalabot/engine"
)

const (
	// reviewNodes is shared out among a game's positions, within these bounds for each.
	reviewNodes                       = 2_000_000
	leastPerPosition, mostPerPosition = 2000, 50_000
	// maxReviewed is how many moves are looked at, from the end.
	maxReviewed = 1000
	// The maxRechecked likeliest slips and the last maxClose close calls are searched again, with recheckNodes each.
	maxRechecked, maxClose, recheckNodes = 6, 3, 200_000
	maxSlips                             = 3
	// maxReply is how many moves of a reply are followed, where the opponent keeps the turn.
	maxReply = 8
)

// Review is how a game went.
type Review struct {
	// Leads holds south's expected lead before each move from index From on, and then at the end.
	From  int
	Leads []float64
	// Withheld holds the positions that were not looked at, by the moves played before them. Each repeats the last lead.
	Withheld []int
	// Slips are the moves that mattered most. The last to change the result comes first, then
	// others that changed it, and then the rest, the costliest first.
	Slips []Slip
	// Flawless is set if every move that was to be reviewed is proven best.
	Flawless bool
}

// Slip is a move that was worse than another, or probably so.
type Slip struct {
	// Before is the game when the move was chosen.
	Before engine.Game
	Played engine.Move
	Verdict
	// Moves is what is known of every move there.
	Moves []Appraisal
	Reply Reply
}

// IsClear reports whether the search has settled that another move was better.
func (s Slip) IsClear() bool { return s.Grade == Worse || s.Grade == ProbablyWorse }

// Reply is the opponent's best turn after a slip.
type Reply struct {
	// After is the game at its end. It is zero if there is no such turn, or it was withheld.
	After engine.Game
	// Played is set if the game went that way, and Proven if each move is proven best.
	Played, Proven bool
}

// Ranker does what [Searcher.Rank] does. It lets the caller decide when, and on which searcher.
type Ranker func(engine.Game, Limits) ([]Appraisal, error)

// ErrWithheld is from a [Ranker] that will say nothing of a position. The review goes on without it.
var ErrWithheld = errors.New("advice on the position is withheld")

// ReviewGame finds the slips of the sides for which include is true.
func ReviewGame(g engine.Game, include func(engine.Side) bool, rank Ranker) (Review, error) {
	r := Review{From: max(0, g.Len()-maxReviewed)}
	suspects, err := r.scan(g, include, rank)
	if err != nil {
		return r, err
	}
	r.Flawless = r.From == 0 && len(r.Withheld) == 0 && len(suspects) == 0
	for _, s := range worthRechecking(suspects) {
		ranked, err := rank(s.Before, Limits{Nodes: recheckNodes})
		if err != nil {
			return r, err
		}
		if s = newSlip(s.Before, s.Played, ranked); s.IsClear() {
			r.Slips = append(r.Slips, s)
		}
	}
	r.Slips = firstOf(r.Slips, maxSlips)
	for i, s := range r.Slips {
		if r.Slips[i].Reply, err = bestReply(g, s.Before.Len(), rank); err != nil {
			return r, err
		}
	}
	return r, nil
}

// scan looks briefly at each position, and fills in the leads. It returns the moves that it cannot prove best.
func (r *Review) scan(g engine.Game, include func(engine.Side) bool, rank Ranker) (suspects []suspect, err error) {
	limits := Limits{Nodes: uint64(max(leastPerPosition, min(reviewNodes/max(1, g.Len()), mostPerPosition)))}
	now := g.Rewind(r.From)
	for _, trace := range g.Traces(r.From) {
		ranked, err := r.addLead(now, limits, rank)
		if err != nil {
			return nil, err
		}
		if indexOf(ranked, trace.Move) >= 0 && include(now.Position().Turn()) {
			if s := newSuspect(now, trace.Move, ranked); s.Grade != Best {
				suspects = append(suspects, s)
			}
		}
		now, _ = now.Play(trace.Move) // it was played once already
	}
	_, err = r.addLead(g, limits, rank)
	return suspects, err
}

// addLead notes the lead in g. It returns the ranked moves, if there are any and they are not withheld.
func (r *Review) addLead(g engine.Game, limits Limits, rank Ranker) (ranked []Appraisal, err error) {
	p := g.Position()
	lead := float64(p.Lead(engine.South))
	if g.Ruleset().Moves(p) != 0 {
		switch ranked, err = rank(g, limits); {
		case errors.Is(err, ErrWithheld):
			if r.Withheld = append(r.Withheld, g.Len()); len(r.Leads) > 0 {
				lead = r.Leads[len(r.Leads)-1]
			}
		case err != nil:
			return nil, err
		case p.Turn() == engine.North:
			lead = -ranked[0].Score
		default:
			lead = ranked[0].Score
		}
	}
	r.Leads = append(r.Leads, lead)
	return ranked, nil
}

func newSlip(g engine.Game, played engine.Move, ranked []Appraisal) Slip {
	s := Slip{Before: g, Played: played, Verdict: Judge(ranked, played), Moves: ranked}
	if g.Ruleset().HasRounds() {
		s.Swing = NoSwing // a round's margin carries over, so its result decides nothing
	}
	return s
}

// suspect is a move that may be a slip. Its cost takes the estimates as they stand.
type suspect struct {
	Slip
	// close is set if a counter or two could change the result, and a proof is lacking.
	close bool
}

func newSuspect(g engine.Game, played engine.Move, ranked []Appraisal) suspect {
	s, top, own := newSlip(g, played, ranked), ranked[0], ranked[indexOf(ranked, played)]
	s.Cost = top.Score - own.Score
	return suspect{s, math.Abs(own.Score) < Margin && (!top.Exact || !own.Exact)}
}

// worthRechecking picks the likeliest slips, and the last close calls, as those are the nearest to a proof.
func worthRechecking(suspects []suspect) []Slip {
	var costly, closeCalls []Slip
	for _, s := range slices.Backward(suspects) {
		if s.close && len(closeCalls) < maxClose {
			closeCalls = append(closeCalls, s.Slip)
		} else if s.Cost > 0 {
			costly = append(costly, s.Slip)
		}
	}
	return append(firstOf(costly, maxRechecked), closeCalls...)
}

// firstOf returns the n slips that matter most, in the order of [Review.Slips].
func firstOf(slips []Slip, n int) []Slip {
	last := -1
	for _, s := range slips {
		if s.Swing != NoSwing {
			last = max(last, s.Before.Len())
		}
	}
	class := func(s Slip) int {
		switch {
		case s.Before.Len() == last:
			return 0
		case s.Swing != NoSwing:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(slips, func(a, b Slip) int { return cmp.Or(class(a)-class(b), cmp.Compare(b.Cost, a.Cost)) })
	return slips[:min(len(slips), n)]
}

// bestReply finds the reply to g's move at index n. It follows the moves of g for as long as those are as good as any.
func bestReply(g engine.Game, n int, rank Ranker) (Reply, error) {
	const asGood = 1 // counters
	opponent, line, proven := g.Rewind(n).Position().Turn().Other(), g.Rewind(n+1), true
	for line.Len() <= n+maxReply && line.Position().Phase() == engine.Playing && line.Position().Turn() == opponent {
		ranked, err := rank(line, Limits{Nodes: mostPerPosition})
		if errors.Is(err, ErrWithheld) {
			return Reply{}, nil
		} else if err != nil {
			return Reply{}, err
		}
		played := g.Rewind(line.Len() + 1)
		best := ranked[max(0, slices.IndexFunc(ranked, func(a Appraisal) bool {
			next, _ := line.Play(a.Move) // it is legal
			return next == played && ranked[0].Score-a.Score < asGood && Judge(ranked, a.Move).Grade != Worse
		}))].Move
		proven = proven && Judge(ranked, best).Grade == Best
		if line, err = line.Play(best); err != nil {
			return Reply{}, err
		}
	}
	if line.Len() == n+1 {
		return Reply{}, nil
	}
	return Reply{line, line == g.Rewind(line.Len()), proven}, nil
}
