package endings

import "slices"

// maxRun bounds the quiet moves that a proof may need. It leaves the other half of
// [engine.QuietLimit] to the moves before.
const maxRun = 100

// A choice is the best of some moves: their value, and the moves that give its lower
// bound and its estimate.
type choice struct {
	value
	safest, likeliest uint8
}

const worst = -100

var noChoice = choice{value{worst, worst, worst}, noMove, noMove}

func (c *choice) offer(v value, move uint8) {
	if v.estimate > c.estimate || v.estimate == c.estimate && v.low > c.low {
		c.estimate, c.likeliest = v.estimate, move
	}
	if v.low > c.low {
		c.low, c.safest = v.low, move
	}
	c.high = max(c.high, v.high)
}

func (c choice) move() uint8 {
	if c.low == c.estimate {
		return c.safest
	}
	return c.likeliest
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
	nodes []choice
	// exits holds each node's best move that captures or ends the game.
	exits []choice
	// The edges of node i are those from first[i] up to first[i+1].
	first []uint32
	edges []edge
	// next holds the values that a round has changed, until the round is over.
	next []value
}

// reset empties the graph, and makes room for so many nodes.
func (g *graph) reset(nodes int) {
	g.nodes, g.exits = slices.Grow(g.nodes[:0], nodes), slices.Grow(g.exits[:0], nodes)
	g.first, g.edges = append(slices.Grow(g.first[:0], nodes+1), 0), g.edges[:0]
	g.next = slices.Grow(g.next[:0], nodes)[:nodes]
}

// addNode adds the node whose edges have just been added. Its stalemate is worth rowLead.
func (g *graph) addNode(exit choice, rowLead int8) {
	g.nodes = append(g.nodes, choice{value{}.plus(rowLead), noMove, noMove})
	g.exits, g.first = append(g.exits, exit), append(g.first, uint32(len(g.edges)))
}

// solve gives each node its value, and returns the most quiet moves that a bound needs.
func (g *graph) solve(pause func() error) (run int, err error) {
	// First, what each side can hold even if a stalemate may come at any move. The bounds
	// start at the row lead and widen.
	_, err = g.iterate(-1, pause, func(node *choice, best choice) value {
		node.safest = best.safest
		return value{min(node.low, best.low), node.estimate, max(node.high, best.high)}
	})
	if err != nil {
		return 0, err
	}
	for i := range g.nodes {
		node := &g.nodes[i]
		node.estimate = max(node.low, min(0, node.high))
	}
	// Then, what each side can force its way to. The bounds narrow, and the estimate moves
	// away from 0. The move that first reached a value is kept, since it is the quickest.
	return g.iterate(maxRun, pause, func(node *choice, best choice) value {
		if best.low > node.low {
			node.safest = best.safest
		}
		if best.estimate > node.estimate || best.estimate <= 0 {
			node.likeliest = best.likeliest
		}
		return best.value
	})
}

// iterate updates the nodes from their best moves, round by round, until none changes or
// limit rounds have passed. It returns the number of rounds that changed any.
func (g *graph) iterate(limit int, pause func() error, update func(node *choice, best choice) value) (rounds int, err error) {
	changed, changing := newBitSet(len(g.nodes)), newBitSet(len(g.nodes))
	for ; rounds != limit; rounds++ {
		for from := 0; from < len(g.nodes); from += 4 * slice {
			if err := pause(); err != nil {
				return 0, err
			}
			for i, end := from, min(from+4*slice, len(g.nodes)); i < end; i++ {
				if rounds > 0 {
					if i = g.nextAffected(i, end, changed); i == end {
						break
					}
				}
				if best := g.best(i); best.low != worst {
					if g.next[i] = update(&g.nodes[i], best); g.next[i] != g.nodes[i].value {
						changing.add(i)
					}
				}
			}
		}
		settled := true
		for i := range changing.all() {
			g.nodes[i].value, settled = g.next[i], false
		}
		if settled {
			break
		}
		changed, changing = changing, changed
		clear(changing)
	}
	return rounds, nil
}

// nextAffected returns the first node from i on with an edge to a changed one, or else
// end. Scanning the edges spares the memory for a list of each node's predecessors.
func (g *graph) nextAffected(i, end int, changed bitSet) int {
	start := g.first[i]
	for k, e := range g.edges[start:g.first[end]] {
		if changed.has(e.to()) {
			for g.first[i+1] <= start+uint32(k) {
				i++
			}
			return i
		}
	}
	return end
}

func (g *graph) best(i int) choice {
	best := g.exits[i]
	for _, e := range g.edges[g.first[i]:g.first[i+1]] {
		v := g.nodes[e.to()].value
		if !e.pass() {
			v = v.negated()
		}
		best.offer(v, e.move())
	}
	return best
}
