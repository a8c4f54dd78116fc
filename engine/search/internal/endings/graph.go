package endings

// maxRun bounds the quiet moves that a proof may need. It leaves the other half of
// the limit on quiet moves to those before.
const maxRun = 100

// A node is a position's value so far, and the moves that give its lower bound and its estimate.
type node struct {
	value
	safest, likeliest uint8
}

func (n node) move() uint8 {
	if n.low == n.estimate {
		return n.safest
	}
	return n.likeliest
}

// A choice is the best of some moves. Each move is packed below its value, so that choosing
// takes no branch.
type choice struct{ low, estimate, high int16 }

const (
	// worst is below any value. A value less worst takes 6 bits.
	worst = -32
	// exitTag marks a move that captures or ends the game, and prefers it among equals.
	exitTag = 8
)

var noChoice = choice{worst << 4, worst << 10, worst}

// or returns the better of c and a move. Of equal estimates, the safer is better.
func (c choice) or(v value, move uint8) choice {
	low := int16(v.low)<<4 | int16(move)
	return choice{max(c.low, low), max(c.estimate, int16(v.estimate)<<10|(low-worst<<4)), max(c.high, int16(v.high))}
}

func (c choice) node() node {
	return node{value{int8(c.low >> 4), int8(c.estimate >> 10), int8(c.high)}, uint8(c.low & 7), uint8(c.estimate & 7)}
}

// An edge is a quiet move. From the lowest bit: whether the opponent passes (1 bit), the
// move (3), and the node that it leads to.
type edge uint32

func newEdge(to int, move uint8, pass bool) edge {
	e := edge(to)<<4 | edge(move)<<1
	if pass {
		e |= 1
	}
	return e
}

func (e edge) to() int     { return int(e >> 4) }
func (e edge) move() uint8 { return uint8(e >> 1 & 7) }
func (e edge) pass() bool  { return e&1 != 0 }

// A graph is positions and the quiet moves between them.
type graph struct {
	nodes []node
	// exits holds each node's best move that captures or ends the game.
	exits []choice
	// The edges of node i are those from firstEdge[i] up to firstEdge[i+1], and likewise
	// the sources of the edges that lead to it.
	edges                  []edge
	sources                []uint32
	firstEdge, firstSource []uint32
	// next holds the values that a round has changed, until the round is over.
	next []value

	// pause is called after each slice of work, and stops it by returning an error.
	pause func() error
	steps int
}

// step counts a small piece of work.
func (g *graph) step() error {
	const slice = 1024
	if g.steps++; g.steps%slice != 0 {
		return nil
	}
	return g.pause()
}

// reset empties the graph, and makes room for so many nodes.
func (g *graph) reset(nodes int) {
	// Growing edge by edge would leave several times as much garbage.
	edgesPerNode := float64(len(g.edges)) / float64(len(g.nodes)+1)
	g.edges = zeroed(g.edges, int(1.15*edgesPerNode*float64(nodes)))[:0]
	g.nodes, g.exits, g.firstEdge = zeroed(g.nodes, nodes)[:0], zeroed(g.exits, nodes)[:0], zeroed(g.firstEdge, nodes+1)[:1]
	g.next, g.firstSource = zeroed(g.next, nodes), zeroed(g.firstSource, nodes+1)
}

// zeroed returns n zeros, in the memory of s if that is enough.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// addEdge adds an edge from the node that is added next.
func (g *graph) addEdge(e edge) {
	g.edges = append(g.edges, e)
	g.firstSource[e.to()]++
}

// addNode adds a node whose stalemate is worth rowLead.
func (g *graph) addNode(exit choice, rowLead int8) {
	g.nodes = append(g.nodes, node{value{}.plus(rowLead), noMove, noMove})
	g.exits, g.firstEdge = append(g.exits, exit), append(g.firstEdge, uint32(len(g.edges)))
}

func (g *graph) edgesFrom(i int) []edge { return g.edges[g.firstEdge[i]:g.firstEdge[i+1]] }

// findSources sorts the edges by the node that they lead to, whose counts are in firstSource.
func (g *graph) findSources() error {
	for i := range g.nodes {
		g.firstSource[i+1] += g.firstSource[i]
	}
	g.sources = zeroed(g.sources, len(g.edges))
	for i := range g.nodes {
		if err := g.step(); err != nil {
			return err
		}
		for _, e := range g.edgesFrom(i) {
			g.firstSource[e.to()]--
			g.sources[g.firstSource[e.to()]] = uint32(i)
		}
	}
	return nil
}

// solve gives each node its value, and returns the most quiet moves that a bound needs.
func (g *graph) solve() (run int, err error) {
	if err := g.findSources(); err != nil {
		return 0, err
	}
	// First, what each side can hold even if a stalemate may come at any move. The bounds
	// start at the row lead and widen.
	const unlimited = -1
	_, err = g.iterate(unlimited, func(n *node, best node) value {
		n.safest = best.safest
		return value{min(n.low, best.low), n.estimate, max(n.high, best.high)}
	})
	if err != nil {
		return 0, err
	}
	for i := range g.nodes {
		n := &g.nodes[i]
		n.estimate = max(n.low, min(0, n.high))
	}
	// Then, what each side can force its way to. The bounds narrow, and the estimate moves
	// away from 0. The move that first reached a value is kept, since it is the quickest.
	return g.iterate(maxRun, func(n *node, best node) value {
		if best.low > n.low {
			n.safest = best.safest
		}
		if best.estimate > n.estimate || best.estimate <= 0 {
			n.likeliest = best.likeliest
		}
		return best.value
	})
}

// iterate updates the nodes from their best moves, round by round, until none changes or
// limit rounds have passed. It returns the number of rounds that changed any.
func (g *graph) iterate(limit int, update func(n *node, best node) value) (rounds int, err error) {
	due, changed := newBitSet(len(g.nodes)), newBitSet(len(g.nodes))
	for i := range g.nodes {
		due.add(i)
	}
	for ; rounds != limit; rounds++ {
		for i := range due.all() {
			if err := g.step(); err != nil {
				return 0, err
			}
			if best := g.best(i); best != noChoice {
				if g.next[i] = update(&g.nodes[i], best.node()); g.next[i] != g.nodes[i].value {
					changed.add(i)
				}
			}
		}
		clear(due)
		settled := true
		for i := range changed.all() {
			if err := g.step(); err != nil {
				return 0, err
			}
			g.nodes[i].value, settled = g.next[i], false
			for _, source := range g.sources[g.firstSource[i]:g.firstSource[i+1]] {
				due.add(int(source))
			}
		}
		if settled {
			break
		}
		clear(changed)
	}
	return rounds, nil
}

func (g *graph) best(i int) choice {
	best := g.exits[i]
	for _, e := range g.edgesFrom(i) {
		v := g.nodes[e.to()].value
		if !e.pass() {
			v = v.negated()
		}
		best = best.or(v, e.move())
	}
	return best
}
