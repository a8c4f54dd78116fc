package search

import (
	"context"
	"math"
	"slices"
	"sync"

	"mancalabot/engine"
)

// solveWithCircles proves bounds with the ordinary search, which knows the moves before and
// so can follow a circle to its stalemate. Each round gives every open move four times the
// nodes of the last.
func (p *Prover) solveWithCircles(ctx context.Context, g engine.Game) Solution {
	const firstRound = 1 << 14
	rules, root := g.Ruleset(), g.Position()
	var solution Solution
	for move := range rules.Moves(root).All() {
		solution.Moves = append(solution.Moves, MoveBounds{move, widestBounds(root)})
	}

	threads := min(max(1, p.Threads), len(solution.Moves))
	forTable := memoryForTable(rules, p.Memory)
	tables := NewTables(forTable, nil)
	defer tables.Close()
	searchers := make(chan *Searcher, threads)
	for range threads {
		s := New(int((p.Memory-int64(forTable))>>20) / threads)
		s.Tables = tables
		searchers <- s
	}

	var mu sync.Mutex
	report := func(i int, m MoveBounds, nodes uint64, endings int) {
		mu.Lock()
		defer mu.Unlock()
		solution.Moves[i], solution.Nodes, solution.Endings = m, solution.Nodes+nodes, max(solution.Endings, endings)
		if p.Progress != nil {
			p.Progress(Solution{slices.Clone(solution.Moves), solution.Nodes, solution.Endings})
		}
	}
	done := func() bool { return solution.Finished() || p.ValueOnly && solution.bestAreKnown() }
	for nodes := uint64(firstRound); ctx.Err() == nil && !done(); nodes = min(4*nodes, noLimit/4) {
		var round sync.WaitGroup
		for i, m := range slices.Clone(solution.Moves) {
			round.Go(func() {
				s := <-searchers
				defer func() { searchers <- s }()
				for _, prover := range []engine.Side{root.Turn(), root.Turn().Other()} {
					// A late round takes minutes, so progress is reported from within it too.
					var reported uint64
					s.Yield = func() {
						report(i, m, s.nodes-reported, int(s.ending.reach/unit))
						reported = s.nodes
					}
					s.narrow(ctx, g, &m, prover, nodes)
					s.Yield()
				}
			})
		}
		round.Wait()
	}
	return solution
}

// memoryForTable returns what the ending table and its building take of memory, or 0 if that
// would leave the searchers too little.
func memoryForTable(rules engine.Ruleset, memory int64) int {
	const leastLeft = 32 << 20
	if table := newEndingTable(tableRules(rules)); table != nil {
		if bytes := table.Bytes() + table.ScratchBytes(); memory-int64(bytes) >= leastLeft {
			return bytes
		}
	}
	return 0
}

// bestAreKnown reports whether each move is proven either to reach the position's value or to fall short of it.
func (s Solution) bestAreKnown() bool {
	value := s.Value()
	return !slices.ContainsFunc(s.Moves, func(m MoveBounds) bool { return m.Low < value.High && m.High >= value.Low })
}

// narrow raises m's lower bound if prover is the mover, and otherwise lowers its upper bound, within a budget of nodes.
func (s *Searcher) narrow(ctx context.Context, g engine.Game, m *MoveBounds, prover engine.Side, nodes uint64) {
	_ = s.beginProof(ctx, g, prover, Limits{Nodes: nodes}) // g has a move
	s.stalemates = math.MinInt                             // so that only the nodes end it
	for depth := 1; !m.Exact(); {
		aim := m.High
		if prover == s.root.Turn() {
			aim = m.Low + 2 // every counter goes to somebody, so leads come in steps of two
		}
		d, ok := s.decide(1<<m.Move, aim, depth, solverDepth)
		if !ok {
			return
		}
		if depth = d.depth; d.lead >= aim {
			m.Low = d.lead
		} else {
			m.High = d.lead
		}
	}
}
