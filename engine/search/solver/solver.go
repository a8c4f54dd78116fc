package solver

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"mancalabot/engine"
	"mancalabot/engine/search/net"
)

// Knowledge is what has been proven of a game. Any number of solvers may share it.
type Knowledge struct {
	Endings *Endings
	table   table
	// Book may be nil.
	Book Book
}

// NewKnowledge returns knowledge of nothing, with a table of bounds of at most so many bytes.
func NewKnowledge(game Game, tableBytes int64) *Knowledge {
	endings := &Endings{game: game}
	endings.layers[0] = []uint64{0} // the empty board
	return &Knowledge{Endings: endings, table: newTable(tableBytes)}
}

// TableBytes returns the size of the table of bounds.
func (k *Knowledge) TableBytes() int64 { return 8 * int64(len(k.table.words)) }

// Move is a move, and the bounds proven on the lead with which it ends the game for its player.
type Move struct {
	Move      engine.Move
	Low, High int
}

// Solver proves the values of one position's moves. If it is stopped, it can go on later from where it was.
type Solver struct {
	// Continue must be set. It is called every millisecond or so, from any of the solver's goroutines,
	// with the number of nodes so far. If it returns false, the solver stops.
	Continue func(nodes uint64) bool

	root    engine.Position
	moves   []*child
	provers []*prover
	nodes   atomic.Uint64
}

// New returns a solver that uses so many goroutines. p must have a move, under rules that play k's game.
func (k *Knowledge) New(rules engine.Ruleset, p engine.Position, threads int) *Solver {
	s := &Solver{root: p}
	var busy *busySet
	if threads > 1 {
		busy = new(busySet)
	}
	for range threads {
		s.provers = append(s.provers, &prover{
			Knowledge: *k, game: k.Endings.game, ending: k.Endings.Counters(),
			evaluator: net.For(rules, p), busy: busy,
		})
	}
	first, f := s.provers[0], new(frame)
	for i := range first.expand(boardOf(p), p.OnBoard()+1, f) {
		c := &f.children[i]
		c.guess = first.guess(c)
		k.Book.narrow(boardOf(p), c)
		s.moves = append(s.moves, c)
	}
	return s
}

// Nodes returns how many positions have been reached.
func (s *Solver) Nodes() uint64 { return s.nodes.Load() }

// Moves returns what is proven so far, from column A. While the solver runs, only Continue may call it.
func (s *Solver) Moves() []Move {
	moves := make([]Move, len(s.moves))
	for i, c := range s.moves {
		moves[i] = Move{s.moveOf(c), s.lead(c.worth().low), s.lead(c.worth().high)}
	}
	slices.SortFunc(moves, func(a, b Move) int { return cmp.Compare(a.Move, b.Move) })
	return moves
}

func (s *Solver) moveOf(c *child) engine.Move { return engine.Move(holeOf(c.hole, s.root.Turn())) }

// lead turns the mover's share of the board into their lead at the end.
func (s *Solver) lead(share int) int {
	return s.root.WonLead(s.root.Turn()) + 2*share - s.root.OnBoard()
}

// Expect says what lead a move is thought to give. The nearer that is, the shorter the proofs.
func (s *Solver) Expect(move engine.Move, lead float64) {
	share := int((lead - float64(s.lead(0))) * net.Unit / 2)
	for _, c := range s.moves {
		switch {
		case s.moveOf(c) != move:
		case c.again:
			c.guess = share - c.won*net.Unit
		default:
			c.guess = s.root.OnBoard()*net.Unit - share
		}
	}
}

// ProveValue narrows the bounds until the position's value is known, and a move that
// reaches it. It reports false if it was stopped first.
func (s *Solver) ProveValue() bool {
	for {
		// The likeliest move is proven exactly. The others need only be shown to be no better.
		best := slices.MaxFunc(s.moves, func(a, b *child) int {
			return cmp.Or(cmp.Compare(a.expected(), b.expected()), cmp.Compare(a.worth().low, b.worth().low))
		})
		low, next := best.worth().low, best
		if low == best.worth().high {
			rival := slices.IndexFunc(s.moves, func(c *child) bool { return c.worth().high > low })
			if rival < 0 {
				return true
			}
			next = s.moves[rival]
		}
		if !s.settle(next, max(low+1, next.aim())) {
			return false
		}
	}
}

// ProveBest is ProveValue, and goes on until every move that reaches the value is known.
func (s *Solver) ProveBest() bool {
	if !s.ProveValue() {
		return false
	}
	value := 0
	for _, c := range s.moves {
		value = max(value, c.worth().low)
	}
	return !slices.ContainsFunc(s.moves, func(c *child) bool { return c.worth().leavesOpen(value) && !s.settle(c, value) })
}

// ProveMoves narrows the bounds until every move's value is known. It reports false if it was stopped first.
func (s *Solver) ProveMoves() bool {
	for _, c := range s.moves {
		for c.known.low < c.known.high {
			if !s.settle(c, c.aim()) {
				return false
			}
		}
	}
	return true
}

// expected estimates the share of the player who moved to c, in Units, within what is proven.
func (c *child) expected() int {
	return max(c.worth().low*net.Unit, min(c.guessedWorth(), c.worth().high*net.Unit))
}

// aim returns the likeliest share that is still open, for the player who moved to c.
func (c *child) aim() int { return max(c.worth().low+1, (c.expected()+net.Unit/2)/net.Unit) }

// settle proves whether the root's mover gets need by c. All provers search it, until one is done.
func (s *Solver) settle(c *child, need int) bool {
	var done atomic.Bool
	var wg sync.WaitGroup
	need = c.need(need)
	copies := slices.Repeat([]child{*c}, len(s.provers))
	search := func(i int) {
		p := s.provers[i]
		report := func() uint64 {
			fresh := p.nodes - p.reported
			p.reported = p.nodes
			return s.nodes.Add(fresh)
		}
		p.ending, p.stopped = p.Endings.Counters(), false
		p.check = func() bool { return !done.Load() && s.Continue(report()) }
		p.prove(&copies[i], need, 0)
		done.Store(true)
		report()
	}
	for i := 1; i < len(copies); i++ {
		wg.Go(func() { search(i) })
	}
	search(0)
	wg.Wait()
	for _, searched := range copies {
		c.known = c.known.and(searched.known)
	}
	return !c.known.leavesOpen(need)
}
