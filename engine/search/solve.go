package search

import (
	"context"
	"slices"
	"sync"

	"mancalabot/engine"
	"mancalabot/engine/search/solver"
)

// Bounds are proven limits on the lead with which the mover ends the game or, in a match, the round.
type Bounds struct{ Low, High int }

// Exact reports whether the lead is known.
func (b Bounds) Exact() bool { return b.Low == b.High }

func (b Bounds) clamp(lead float64) float64 { return max(float64(b.Low), min(lead, float64(b.High))) }

// widestBounds give every counter on the board to one side or the other.
func widestBounds(p engine.Position) Bounds {
	won := p.WonLead(p.Turn())
	return Bounds{won - p.OnBoard(), won + p.OnBoard()}
}

// MoveBounds is what is proven of one move.
type MoveBounds struct {
	Move engine.Move
	Bounds
}

// Solution is what is proven of a position.
type Solution struct {
	// Moves go from column A.
	Moves []MoveBounds
	Nodes uint64
	// Endings is the most counters on the board that the ending table covered.
	Endings int
}

// Value returns the bounds on the position's value.
func (s Solution) Value() Bounds {
	value := s.Moves[0].Bounds
	for _, m := range s.Moves {
		value = Bounds{max(value.Low, m.Low), max(value.High, m.High)}
	}
	return value
}

// Best returns the moves that are proven to be as good as any.
func (s Solution) Best() (best engine.MoveSet) {
	for _, m := range s.Moves {
		if !slices.ContainsFunc(s.Moves, func(other MoveBounds) bool { return other.Move != m.Move && other.High > m.Low }) {
			best |= 1 << m.Move
		}
	}
	return best
}

// Finished reports whether every move's value is known.
func (s Solution) Finished() bool {
	return !slices.ContainsFunc(s.Moves, func(m MoveBounds) bool { return !m.Exact() })
}

// Prover proves values from nothing: it uses no book, and the evaluation only orders its moves. Kalah and
// modern Mangala have exact table keys; the other games tell positions apart by a 64-bit hash.
// It keeps its tables from one position to the next of the same game, and serves one goroutine at a time.
type Prover struct {
	// Memory bounds the tables, in bytes.
	Memory  int64
	Threads int
	// ValueOnly stops at the position's value and its best moves.
	ValueOnly bool
	// Progress, if set, is told often what is proven so far, by one goroutine at a time.
	Progress func(Solution)

	game      solver.Game
	knowledge *solver.Knowledge
	// spent counts the nodes searched with knowledge.
	spent uint64
}

// Solve proves the value of g's position, and then that of each move. If ctx ends first, it
// returns the bounds reached. Where play can go in circles, only endings are within its reach.
func (p *Prover) Solve(ctx context.Context, g engine.Game) (Solution, error) {
	if g.Ruleset().Moves(g.Position()) == 0 {
		return Solution{}, ErrNoMove
	}
	game, ok := solver.GameOf(g.Ruleset())
	if !ok {
		p.knowledge = nil
		return p.solveWithCircles(ctx, g), nil
	}
	if p.knowledge == nil || p.game != game {
		p.game, p.knowledge, p.spent = game, solver.NewKnowledge(game, p.Memory/3), 0
	}
	return p.solveWithoutCircles(ctx, g), nil
}

// solveWithoutCircles alternates between searching and extending the ending table, so that
// the table grows only as large as the position needs.
func (p *Prover) solveWithoutCircles(ctx context.Context, g engine.Game) Solution {
	// A node that is searched before the table is large enough is mostly wasted, so building gets more of the time.
	const buildingShare = 2
	threads, endings := max(1, p.Threads), p.knowledge.Endings
	s := p.knowledge.New(g.Ruleset(), g.Position(), threads)
	// A tenth is left for the building's own work.
	most := solver.EndingsWithin((p.Memory - p.knowledge.TableBytes()) * 9 / 10)
	shouldExtend := func(nodes uint64) bool {
		return endings.Counters() < most && (p.spent+nodes)*buildingShare > solver.Cost(endings.Counters()+1)
	}
	solution := func() Solution { return Solution{provenMoves(s), s.Nodes(), endings.Counters()} }
	var reporting sync.Mutex
	report := func() {
		if p.Progress != nil && reporting.TryLock() {
			defer reporting.Unlock()
			p.Progress(solution())
		}
	}
	s.Continue = func(nodes uint64) bool {
		report()
		return ctx.Err() == nil && !shouldExtend(nodes)
	}
	for ctx.Err() == nil && (!s.ProveBest() || !p.ValueOnly && !s.ProveMoves()) {
		for shouldExtend(s.Nodes()) && endings.Extend(ctx, threads, report) == nil {
			report()
		}
	}
	p.spent += s.Nodes()
	return solution()
}

func provenMoves(s *solver.Solver) (moves []MoveBounds) {
	for _, m := range s.Moves() {
		moves = append(moves, MoveBounds{m.Move, Bounds{m.Low, m.High}})
	}
	return moves
}
