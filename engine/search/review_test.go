package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mancalabot/engine"
)

func ranker(t *testing.T) Ranker {
	s := New(4)
	return func(g engine.Game, limits Limits) ([]Appraisal, error) { return s.Rank(t.Context(), g, limits) }
}

func bothSides(engine.Side) bool { return true }

func TestAReviewFindsAPlantedBlunder(t *testing.T) {
	rank := ranker(t)
	g, planted := scattered(parse("mangala").Ruleset(), 12, rand.New(rand.NewPCG(1, 7))), Slip{}
	for g.Position().Phase() != engine.Over {
		ranked := must(rank(g, Limits{}))
		move, worst := ranked[0].Move, ranked[len(ranked)-1]
		if cost := ranked[0].Score - worst.Score; planted.Cost == 0 && cost >= 4 {
			move, planted = worst.Move, Slip{Before: g, Played: worst.Move, Verdict: Verdict{Cost: cost}}
		}
		g = must(g.Play(move))
	}
	blunderer := planted.Before.Position().Turn()
	r := must(ReviewGame(g, bothSides, rank))
	if len(r.Slips) != 1 || r.Slips[0].Before != planted.Before || r.Slips[0].Cost != planted.Cost || r.Slips[0].Better.Move == planted.Played || r.Flawless {
		t.Fatalf("%v: got %+v, want only %+v", g, r, planted)
	}
	if s := must(NextSlip(g, 0, rank)); !s.IsClear() || s.Before != planted.Before {
		t.Errorf("the first slip is %+v, want %+v", s, planted)
	}
	if s := must(NextSlip(g, planted.Before.Len()+1, rank)); s.IsClear() || s.Before != g {
		t.Errorf("the slip after it is %+v", s)
	}
	// The opponent played perfectly, so the reply is their whole next turn.
	reply := r.Slips[0].Reply
	if p := reply.After.Position(); !reply.Played || reply.After.Len() < planted.Before.Len()+2 || p.Phase() == engine.Playing && p.Turn() != blunderer {
		t.Errorf("%v: the reply to move %d is %+v", g, planted.Before.Len()+1, reply)
	}
	n, sign := planted.Before.Len(), float64(1-2*int(blunderer))
	if len(r.Leads) != g.Len()+1 || sign*(r.Leads[n]-r.Leads[n+1]) != planted.Cost || r.Leads[n+1] != r.Leads[g.Len()] {
		t.Errorf("the leads are %v, with a slip of %v at %d", r.Leads, planted.Cost, n)
	}
	if r := must(ReviewGame(g, func(side engine.Side) bool { return side != blunderer }, rank)); len(r.Slips) != 0 || !r.Flawless {
		t.Errorf("perfect play has the review %+v", r)
	}
}

func TestTheBestReplyIsFoundWhetherOrNotItWasPlayed(t *testing.T) {
	// South's A leaves 10 in B, which north's C takes.
	const start = "kalah 1,9,0,0,0,1/0,0,1,0,1,0/17:18/s "
	best := parse(start + "a c")
	for played, want := range map[string]Reply{"a": {best, false, true}, "a c": {best, true, true}, "a e": {best, false, true}, "f": {}} {
		if got := must(bestReply(parse(start+played), 0, ranker(t))); got != want {
			t.Errorf("after %s: got %v, want %v", played, got, want)
		}
	}
}

// The search puts F two counters ahead of C, but solve proves that each loses by 10.
func TestAReviewCallsNoMoveBetterThanAnEqualOne(t *testing.T) {
	r := must(ReviewGame(parse("kalah+seeds3 4,0,4,4,4,3/4,0,3,3,3,3/0:1/s c"), bothSides, ranker(t)))
	if len(r.Slips) != 0 || r.Flawless {
		t.Errorf("got %+v, want neither a slip nor a claim that there was none", r)
	}
}

// North loses 33 to 37, with a costlier slip long before the move that gave the win away.
func TestTheMoveThatChangedTheResultComesFirst(t *testing.T) {
	const thrown = 46
	g := parse("mangala f f g e d f f g c g g g a b d a g c d a c d d c c a a b g g b e e d g e f b e a b c c d d f d g e e c f a d b c b")
	rank := ranker(t)
	// Only the ending needs a review's whole budget.
	r := must(ReviewGame(g, func(side engine.Side) bool { return side == g.Rewind(thrown).Position().Turn() }, func(g engine.Game, limits Limits) ([]Appraisal, error) {
		if g.Len() < thrown {
			limits.Nodes = 2000
		}
		return rank(g, limits)
	}))
	if first := r.Slips[0]; first.Before.Len() != thrown || first.Swing != WinToLoss || !slices.ContainsFunc(r.Slips, func(s Slip) bool { return s.Cost > first.Cost }) {
		t.Errorf("got %+v, want move %d before a costlier one", r.Slips, thrown+1)
	}
}

func TestAReviewGoesOnPastAWithheldPosition(t *testing.T) {
	g, rank := parse("kalah 1,9,0,0,0,1/0,0,1,0,1,0/17:18/s a e f"), ranker(t)
	whole := must(ReviewGame(g, bothSides, rank))
	r := must(ReviewGame(g, bothSides, func(at engine.Game, limits Limits) ([]Appraisal, error) {
		if at.Len() == 1 {
			return nil, ErrWithheld
		}
		return rank(at, limits)
	}))
	of := func(n int) func(Slip) bool { return func(s Slip) bool { return s.Before.Len() == n } }
	if !slices.ContainsFunc(whole.Slips, of(1)) || whole.Leads[1] == whole.Leads[0] {
		t.Fatalf("there is nothing to withhold in %+v", whole)
	}
	first := slices.IndexFunc(r.Slips, of(0))
	if first < 0 || !r.Slips[first].Reply.After.IsZero() || slices.ContainsFunc(r.Slips, of(1)) || !slices.Equal(r.Withheld, []int{1}) || r.Leads[1] != r.Leads[0] {
		t.Errorf("got %+v, want the first move's slip, and nothing of the second position", r)
	}
}
