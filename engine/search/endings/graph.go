package endings

import (
	"iter"
	"math/bits"
	"unsafe"
)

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

// A packedChoice is a choice in two thirds of the space. From the lowest bit: high (6 bits),
// low (10) and estimate (16).
type packedChoice int32

func (c choice) packed() packedChoice {
	return packedChoice(c.estimate)<<16 | packedChoice(uint16(c.low<<6|c.high&63))
}

func (p packedChoice) unpacked() choice {
	return choice{int16(p) >> 6, int16(p >> 16), int16(p) << 10 >> 10}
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

// A graph is positions and the quiet moves between them. It is most of the memory that
// building takes, so it has no index of its edges, and is only ever read in order.
type graph struct {
	nodes []node
	// exits holds each node's best move that captures or ends the game.
	exits []packedChoice
	// edges go node by node, and degrees says how many each has.
	edges   []edge
	degrees []uint8
	// cells is the table's place for the nodes, which have so many counters. Until they are
	// solved, it holds the values that a round has changed.
	cells    []cell
	counters int
	// changed marks the nodes that the last round changed, and changing those of this round.
	changed, changing bitSet

	// pause is called after each slice of work, and stops it by returning an error.
	pause func() error
	steps int
}

// newGraph returns an empty graph with room for so many nodes and edges.
func newGraph(nodes, edges int, pause func() error) graph {
	return graph{
		nodes: make([]node, 0, nodes), exits: make([]packedChoice, 0, nodes),
		edges: make([]edge, 0, edges), degrees: make([]uint8, 0, nodes),
		changed: newBitSet(nodes), changing: newBitSet(nodes), pause: pause,
	}
}

// graphBytes returns the memory that newGraph takes.
func graphBytes(nodes, edges int) int {
	const nodeBytes, edgeBytes = unsafe.Sizeof(node{}) + unsafe.Sizeof(packedChoice(0)) + 1, unsafe.Sizeof(edge(0))
	return nodes*int(nodeBytes) + 2*nodes/8 + edges*int(edgeBytes)
}

// step counts a small piece of work.
func (g *graph) step() error {
	const slice = 2048
	if g.steps++; g.steps%slice != 0 {
		return nil
	}
	return g.pause()
}

// reset empties the graph, to fill these cells next.
func (g *graph) reset(cells []cell, counters int) {
	g.nodes, g.exits, g.edges, g.degrees = g.nodes[:0], g.exits[:0], g.edges[:0], g.degrees[:0]
	g.cells, g.counters = cells, counters
}

// addNode adds a node whose stalemate is worth rowLead.
func (g *graph) addNode(edges []edge, exit choice, rowLead int8) {
	g.nodes, g.exits = append(g.nodes, node{value{}.plus(rowLead), noMove, noMove}), append(g.exits, exit.packed())
	g.edges, g.degrees = append(g.edges, edges...), append(g.degrees, uint8(len(edges)))
}

// solve fills the cells, and returns the most quiet moves that a bound needs.
func (g *graph) solve() (run int, err error) {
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
	run, err = g.iterate(maxRun, func(n *node, best node) value {
		if best.low > n.low {
			n.safest = best.safest
		}
		if best.estimate > n.estimate || best.estimate <= 0 {
			n.likeliest = best.likeliest
		}
		return best.value
	})
	for i, n := range g.nodes {
		g.cells[i] = newCell(n.value, n.move(), g.counters)
	}
	return run, err
}

// iterate updates the nodes from their best moves, round by round, until none changes or
// limit rounds have passed. It returns the number of rounds that changed any.
func (g *graph) iterate(limit int, update func(n *node, best node) value) (rounds int, err error) {
	visit := func(i int, edges []edge) error {
		if best := g.best(i, edges); best != noChoice {
			if next := update(&g.nodes[i], best.node()); next != g.nodes[i].value {
				g.cells[i] = newCell(next, noMove, g.counters)
				g.changing.add(i)
			}
		}
		return g.step()
	}
	for round := g.visitAll; rounds != limit; rounds, round = rounds+1, g.visitAffected {
		clear(g.changing)
		if err := round(visit); err != nil {
			return 0, err
		}
		g.changed, g.changing = g.changing, g.changed
		settled := true
		for i := range g.changed.all() {
			if err := g.step(); err != nil {
				return 0, err
			}
			g.nodes[i].value, settled = g.cells[i].value(g.counters), false
		}
		if settled {
			break
		}
	}
	return rounds, nil
}

// visitAll calls visit for each node, with its edges.
func (g *graph) visitAll(visit func(int, []edge) error) error {
	rest := g.edges
	for i, degree := range g.degrees {
		if err := visit(i, rest[:degree]); err != nil {
			return err
		}
		rest = rest[degree:]
	}
	return nil
}

// visitAffected is visitAll for the nodes that have an edge to one that has changed.
func (g *graph) visitAffected(visit func(int, []edge) error) error {
	const slice = 1 << 18
	degrees, changed := g.degrees, g.changed
	i, end := -1, 0 // the edges of node i, the last visited, stop at end
	for from := 0; from < len(g.edges); from += slice {
		for n, e := range g.edges[from:min(from+slice, len(g.edges))] {
			if !changed.has(e.to()) || from+n < end {
				continue
			}
			for end <= from+n {
				i++
				end += int(degrees[i])
			}
			if err := visit(i, g.edges[end-int(degrees[i]):end]); err != nil {
				return err
			}
		}
		if err := g.pause(); err != nil {
			return err
		}
	}
	return nil
}

func (g *graph) best(i int, edges []edge) choice {
	best := g.exits[i].unpacked()
	for _, e := range edges {
		v := g.nodes[e.to()].value
		if !e.pass() {
			v = v.negated()
		}
		best = best.or(v, e.move())
	}
	return best
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (s bitSet) add(i int) { s[i>>6] |= 1 << (i & 63) }

func (s bitSet) has(i int) bool { return s[i>>6]&(1<<(i&63)) != 0 }

func (s bitSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
